"""The PettingZoo AEC environment, for any game that has an encoding."""

import operator
from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from game.bots import make_bot
from game.bots.bot import Bot
from game.engine.battle import AnyBattle
from game.engine.dice import SeededDice, derive_seed, new_seed
from game.engine.errors import BoostlineError, IllegalAction
from game.engine.events import Action, Event, Side
from game.engine.notation import without_spaces
from game.engine.schema import Level
from game.environment import BotChoice
from game.environment.registry import ENCODINGS
from game.rulesets import ruleset_of, start_battle

BOUND = 10.0
"""No number of an observation is further from 0 than this."""


class BattleEnv(AECEnv):  # type: ignore[misc]
    """One level, played again at each `reset`. The agents are named after their sides."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "boostline_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, level: Level, bots: Mapping[Side, BotChoice | None], render_mode: str | None
    ) -> None:
        super().__init__()
        self.level, self._ruleset = level, ruleset_of(level)
        name, sides = self._ruleset.name, self._ruleset.sides
        if name not in ENCODINGS:
            raise BoostlineError(f"{name} has no environment")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BoostlineError(f"there is no render_mode {render_mode!r}; use 'ansi' or 'human'")
        self.render_mode, self._encoding = render_mode, ENCODINGS[name]
        self._bot_makers = {
            side: partial(make_bot, bot) if isinstance(bot, str) else bot
            for side, bot in bots.items()
            if bot is not None
        }
        for side, make in self._bot_makers.items():
            if side not in sides:
                raise BoostlineError(f"the {side} makes no choices in {name}, so it takes no bot")
            if isinstance(make, Bot) or not callable(make) or not isinstance(make(0), Bot):
                raise BoostlineError(f"{side} must be a bot's name or a subclass of game.Bot")
        self.possible_agents = [side for side in sides if side not in self._bot_makers]
        if not self.possible_agents:
            raise BoostlineError("every side has a bot; leave one for an agent to play")

        self._actions = tuple(self._encoding.actions(level))
        self._numbers = {action: n for n, action in enumerate(self._actions)}
        whole = self._ruleset.battle.unopened(level, SeededDice(0))
        self.observation_names = tuple(dict(self._encoding.features(whole, sides[0])))
        """What each number of an observation tells."""
        self._positions = {name: n for n, name in enumerate(self.observation_names)}
        # Each agent has spaces of its own, so that each can be seeded.
        agents = self.possible_agents
        self.action_spaces = {agent: spaces.Discrete(len(self._actions)) for agent in agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in agents}
        self._battle: AnyBattle | None = None
        self._next_seed = new_seed()

    def _new_observation_space(self) -> spaces.Dict:
        numbers = spaces.Box(-BOUND, BOUND, (len(self.observation_names),), np.float32)
        mask = spaces.Box(0, 1, (len(self._actions),), np.int8)
        return spaces.Dict({"observation": numbers, "action_mask": mask})

    def observation_space(self, agent: Side) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: Side) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def battle(self) -> AnyBattle:
        """The battle itself, secrets and dice included. It is for reading, not for playing on."""
        if self._battle is None:
            raise BoostlineError("there is no battle yet; call reset() first")
        return self._battle

    def action_text(self, number: SupportsIndex) -> str:
        return str(self._action(number))

    def action_number(self, action: Action | str) -> int:
        """The number of an action or of its text, whether or not it is legal now."""
        if isinstance(action, Action) and action in self._numbers:
            return self._numbers[action]
        for spelling in (str, without_spaces):
            wanted = spelling(str(action))
            for each, number in self._numbers.items():
                if spelling(str(each)) == wanted:
                    return number
        raise IllegalAction(f"'{action}' is never legal in this level")

    def _action(self, number: SupportsIndex | None) -> Action:
        try:
            index = -1 if number is None else operator.index(number)
        except TypeError:
            index = -1
        if not 0 <= index < len(self._actions):
            last = len(self._actions) - 1
            raise IllegalAction(f"an action is a whole number from 0 to {last}, not {number!r}")
        return self._actions[index]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Starts a battle. Without a seed, it takes one that follows from the last."""
        seed = self._next_seed if seed is None else seed
        self._next_seed = derive_seed(seed, "next episode")
        self._battle = start_battle(self.level, seed)
        self._bots = {s: make(derive_seed(seed, s)) for s, make in self._bot_makers.items()}
        self.agents = list(self.possible_agents)
        self.agent_selection: Side = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[Side, dict[str, object]] = {agent: {} for agent in self.agents}
        self._play_on(list(self._battle.opening))

    def last(self, observe: bool = True) -> Any:
        # Asking for the battle refuses a call that comes before `reset`.
        return self.battle and super().last(observe)

    def step(self, action: SupportsIndex | None) -> None:
        """Takes the selected agent's action. One that is not legal raises, and changes nothing."""
        if self.battle.outcome is None:
            self._play_on(self.battle.apply(self._action(action)))
        elif self.agents:
            self._was_dead_step(action)
        else:
            raise BoostlineError("the battle is over; call reset() for another")

    def _play_on(self, events: list[Event]) -> None:
        """Lets the bots choose until an agent must, or the battle ends."""
        battle = self.battle
        while battle.outcome is None and battle.seat in self._bots:
            events += battle.apply(self._bots[battle.seat].choose(battle))
        self._events = events
        if (outcome := battle.outcome) is None:
            self.agent_selection = battle.seat
        else:
            for agent in self.agents:
                self.rewards[agent] = (
                    0.0 if outcome == "draw" else 1.0 if outcome == agent else -1.0
                )
                self.terminations[agent] = True
                self.infos[agent] = {"outcome": outcome}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: Side) -> dict[str, NDArray[Any]]:
        if agent not in self.possible_agents:
            agents = ", ".join(self.possible_agents)
            raise BoostlineError(f"there is no agent {agent!r}; use one of: {agents}")
        view = self._view(agent)
        numbers = [0.0] * len(self._positions)
        for name, value in self._encoding.features(view, agent):
            numbers[self._positions[name]] = value
        mask = np.zeros(len(self._actions), np.int8)
        if view.outcome is None and view.seat == agent:
            mask[[self._numbers[action] for action in view.legal_actions()]] = 1
        observation = np.array(numbers, np.float32).clip(-BOUND, BOUND)
        return {"observation": observation, "action_mask": mask}

    def _view(self, agent: Side) -> AnyBattle:
        return self.battle.view_for(agent, SeededDice(0))

    def render(self) -> str | None:
        """What the last step did and how things stand, as far as the selected agent knows."""
        battle = self.battle
        view = self._view(self.agent_selection)
        known = battle.events_for(self.agent_selection, self._events)
        log = [view.describe(event) for event in known if event.worth_logging()]
        text = "\n".join((*log, *self._encoding.lines(view)))
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Does nothing, as an environment holds no window, file or process."""
