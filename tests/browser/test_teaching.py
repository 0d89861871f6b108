"""The guided first games, and words on the felt that explain themselves."""

from browsing import PHONE
from playwright.sync_api import expect
from serving import HOST_KEY


def learn(room, game):
    learner = room.device(f"/#host={HOST_KEY}", PHONE)
    learner.tap(game)
    return learner


def is_told(learner, words):
    guide = learner.page.locator("#guide")
    expect(guide).to_contain_text(words)
    expect(guide).to_be_in_viewport(ratio=0.99)


def reads(learner, *lessons):
    for words in lessons:
        is_told(learner, words)
        learner.tap("Next")


def test_the_guided_check_is_played_to_its_end(room):
    learner = learn(room, "A check")
    is_told(learner, "You are picking a lock")
    expect(learner.page.locator("#call")).to_be_hidden()
    learner.audit()
    reads(learner, "You are picking a lock", "The other is the hole card")
    is_told(learner, "Tap Hit")
    learner.tap("Hit")
    is_told(learner, "Tap Stand")
    learner.tap("Stand")
    is_told(learner, "The hole card makes")
    expect(learner.stamps).to_have_count(0)
    reads(learner, "The hole card makes", "is 20 against", "is a full success")
    expect(learner.stamps).to_have_text(["full success"])
    is_told(learner, "That is a check")
    learner.deliberately(learner.page.get_by_role("link", name="Done").click)
    expect(learner.button("Open it")).to_be_visible()


def test_the_guided_match_is_played_to_its_end(room):
    learner = learn(room, "Reeve's Folly")
    reads(learner, "3 coins", "high card")
    is_told(learner, "Tap Roll")
    learner.tap("Roll")
    reads(learner, "so it is 1 to 0")
    is_told(learner, "Stake 1 for now")
    for step, coins in (("Wager more", 2), ("Wager less", 1)):
        learner.tap(step)
        expect(learner.controls.locator(".primary")).to_contain_text(f"Open with {coins}")
    learner.audit()
    learner.wager()
    reads(learner, "he tries to read you", "He must meet your wager", "More successes take the pot")
    is_told(learner, "Roll again")
    learner.tap("Roll")
    reads(learner, "1 coin can win 2")
    is_told(learner, "Turn Double on")
    double = learner.page.get_by_role("switch", name="Double")
    learner.deliberately(double.click)
    expect(double).to_be_checked()
    learner.wager()
    is_told(learner, "Player wins the match. That is Reeve's Folly")
    expect(learner.page.get_by_role("link", name="Done")).to_be_visible()


def test_every_term_on_the_felt_explains_itself_under_the_tables_rules(room):
    table = room.table("Mira", "Kes")
    table.do("GM", "settings", blackjack={"gm_stands": 16})
    vault = table.do("GM", "challenges", title="The vault")["challenges"][0]["id"]
    actors = [table.seat("Mira"), table.seat("Kes")]
    keys = {"difficulty": "hard", "together": "any", "skill": "1", "challenge": vault}
    table.do("GM", "checks", actors=actors, **keys)
    table.play_out()
    mira = table.open("Mira")
    tip = mira.page.locator("#tip")

    def explanations():
        words = mira.page.locator("#stage [data-term]:visible")
        found = {}
        for key in set(words.evaluate_all("all => all.map(each => each.dataset.term)")):
            mira.page.locator(f"#stage [data-term={key}]:visible").last.click()
            expect(tip.locator("p").last).to_contain_text(".")
            expect(tip).to_be_in_viewport(ratio=0.99)
            found[key] = tip.text_content()
            mira.page.keyboard.press("Escape")
            expect(tip).to_be_empty()
        return found

    check = explanations()
    assert {"hole", "total", "difficulty", "together", "skill"} <= set(check)
    assert "draws up to 16" in check["hole"]
    table.rule("clear")
    table.start("folly", ["Mira", "Kes"], seed=2)
    expect(mira.felt.locator(".match")).to_be_visible()
    assert {"pot", "pool", "read", "success", "lead"} <= set(explanations())
    mira.deliberately(mira.felt.locator("[data-term=pot]").click)
    expect(tip).to_be_visible()
    mira.audit()
