"""The editor of Avandner campaigns."""
