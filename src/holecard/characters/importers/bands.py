"""The rating that a d20 skill's total modifier stands for."""

TRAINED_FROM = 4
EXPERT_FROM = 8
BANDS = f"Checks are rated 1 from a total of +{TRAINED_FROM}, and 2 from +{EXPERT_FROM}."


def rating_of(modifier: int) -> int:
    """Rate a total modifier: under +4 is 0, +4 to +7 is 1, and +8 or more is 2."""
    return (modifier >= TRAINED_FROM) + (modifier >= EXPERT_FROM)
