"""What the audit asks of blackjack checks, and what it takes for a sound answer."""

from holecard.blackjack.rules import Rules
from holecard.lab.check import explanations, measures
from holecard.lab.check.measures import alone, both_acting, supported
from holecard.lab.findings import Figure
from holecard.lab.probes import Probe

_METHOD = (
    "To succeed is to get a full or a partial success. Figures are exact, for best play from a "
    "fresh shoe, unless they are marked as estimates, which come with 95% intervals. Those with "
    f"company are from {measures.ROUNDS:,} simulated rounds, in which each plays as would be best "
    "if their draws left the shoe as it was."
)


def method(rules: Rules) -> str:
    return _METHOD


def can_try(rules: Rules, cure: Rules) -> bool:
    return True


def _lost_to_timing(rules: Rules) -> Figure:
    if rules.skill_timing == "last_word":
        return Figure(0)
    last, own = (measures.against_a_rival(rules, each) for each in ("last_word", "own_turn"))
    return last.less(own)


PROBES = (
    Probe(
        explanations.rare_partial,
        "How often does each outcome come?",
        "a partial success hardly ever happens",
        "Partial successes, with no skill",
        "chance",
        lambda rules: Figure(alone(rules).partial),
        least=0.15,
        serious_by=0.05,
    ),
    Probe(
        explanations.difficulty,
        "What does difficulty do to partial successes?",
        "a hard task is all or nothing",
        "Partial successes on a severe task, with no skill",
        "chance",
        lambda rules: Figure(alone(rules, 0, "severe").partial),
        least=0.05,
        serious_by=0.1,
    ),
    Probe(
        explanations.skill_steps,
        "What is skill worth?",
        "one point of skill is a leap",
        "Each point of skill adds",
        "points",
        lambda rules: Figure((alone(rules, 2).success - alone(rules).success) / 2),
        most=0.15,
        serious_by=0.05,
    ),
    Probe(
        explanations.support,
        "What is an ally or a rival worth?",
        "an ally hardly helps",
        "An ally adds",
        "points",
        lambda rules: supported(rules).less(Figure(alone(rules).success)),
        least=0.05,
        serious_by=0.05,
        levers=("gm_bust",),
    ),
    Probe(
        explanations.helping,
        "Does helping beat acting?",
        "a second try beats a helping hand",
        "Helping instead of acting gains",
        "points",
        lambda rules: supported(rules).less(both_acting(rules)),
        least=0,
        serious_by=0.2,
        levers=("gm_bust",),
    ),
    Probe(
        explanations.bid_cost,
        "What does an initiative bid cost?",
        "the initiative bid is no real choice",
        "Always bidding high costs",
        "points",
        lambda rules: Figure(measures.bids(rules).for_the_hand - measures.bids(rules).higher),
        least=0.02,
        most=0.2,
        serious_by=0.1,
        levers=("gm_bust",),
    ),
    Probe(
        explanations.strategy,
        "How much is good play worth?",
        "hitting and standing well is worth less than +1 on a d20",
        "Best play gains on copying the GM",
        "points",
        lambda rules: Figure(alone(rules).success - measures.copying_the_gm(rules).success),
        least=0.05,
        serious_by=0.05,
    ),
    Probe(
        explanations.counting,
        "Do more decks, or counting cards, matter?",
        "a shoe that is dealt on rewards counting cards",
        "Counting gains, late in the shoe",
        "points",
        lambda rules: measures.counting(rules).gain,
        most=0.005,
        serious_by=0.05,
        levers=("decks",),
    ),
    Probe(
        explanations.skill_timing,
        "Does it matter when skill is applied?",
        "a rival can undo skill that is declared on standing",
        "Against a rival, this timing costs skill 2",
        "points",
        _lost_to_timing,
        most=0.05,
        serious_by=0.2,
        levers=("skill_timing",),
    ),
)
