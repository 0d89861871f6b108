"""The real bot in a simulated Discord, with one approved server and one channel."""

import discord
from desk import InlineSolver

from holecard.discord.bot import Bot
from holecard.discord.registry import Registry
from holecard.service.computers import ComputerSeats
from holecard.service.tables import TableService
from holecard.table.commands.people.seats import ChangeSettings
from holecard.table.model.people import GM, TV
from holecard.table.views.table import table_view


def text(message):
    """All the words of a message, or of the private answer to an interaction."""
    if not hasattr(message, "embeds"):
        return text(answer(message))
    parts = [message.content or "", *(f"{e.title}\n{e.description}" for e in message.embeds)]
    return "\n".join(parts).replace("\ufe0e", "")


def answer(result):
    """The last thing that an interaction's user was told, which must be private."""
    said = result.followups[-1] if result.followups else result.response
    assert said.ephemeral
    return said.message


def controls(message):
    return [each for row in message.components for each in row.children]


def labels(message):
    return [each.label for each in controls(message) if isinstance(each, discord.Button)]


def label(message, start):
    found = [each for each in labels(message) if each.startswith(start)]
    assert found, f"no {start} among {labels(message)} on {text(message)}"
    return found[0]


class Room:
    def __init__(self, env, service):
        self.env, self.service = env, service
        self.guild = env.create_guild("The Inn")
        self.channel = self.guild.create_text_channel("friday")
        Registry(service.store).approve(self.guild.id, True)
        self.gm = self.member("Gwen")

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    async def open(self, *names):
        """Open the table with no pauses, and seat these players."""
        await self.gm.slash(self.channel, "table")
        self.table_id = self.env.bot.publisher.table_in(self.channel.id)
        await self.do(ChangeSettings(pace="none"))
        players = [self.member(name) for name in names]
        for each in players:
            await each.click(self.lobby, label="Take a seat")
        return players

    async def do(self, command, who=GM):
        """A change from outside Discord."""
        await self.service.execute(self.table_id, who, command)
        await self.env.settle()

    async def restart(self, service):
        await self.env.bot.close()
        self.service = service
        await self.env.restart_bot(new_bot(service))
        await self.env.settle()

    @property
    def table(self):
        return self.service.store.load(self.table_id)

    def view(self, viewer=TV):
        return table_view(self.table, viewer)

    def seat(self, name):
        return next(each.id for each in self.view(GM).seats if each.name == name)

    @property
    def version(self):
        return self.table.version

    @property
    def public(self):
        return [each for each in self.channel.history() if not each.flags.ephemeral]

    @property
    def lobby(self):
        return [each for each in self.public if "Take a seat" in labels(each)][-1]

    @property
    def games(self):
        return [each for each in self.public if each.embeds and "Take a seat" not in labels(each)]

    @property
    def game(self):
        return self.games[-1]

    async def press(self, who, start, message=None):
        message = message or self.game
        return await who.click(message, label=label(message, start))

    async def press_again(self, who, message, start):
        """Press a button as it was in an earlier copy of a message, as a lagging client does."""
        stored = self.env.backend.get_message(message.channel.id, message.id)
        stored.components = [row.to_dict() for row in message.components]
        return await self.press(who, start, message)

    def sent(self):
        """The body of every message that the bot has posted or edited in the channel."""
        start = f"/channels/{self.channel.id}/messages"
        return [e.json for e in self.env.http_requests if e.path.startswith(start) and e.json]


def new_service(store):
    return TableService(store, InlineSolver())


def new_bot(service, address="http://192.168.1.5:8021"):
    computers = ComputerSeats(service)
    # They pause on a clock that SimCord stops, so a test that wants them subscribes them again.
    computers.close()
    return Bot(service, computers, lambda: (address, True))
