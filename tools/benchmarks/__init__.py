"""Measurements that the manual quotes."""
