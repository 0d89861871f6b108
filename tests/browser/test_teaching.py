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


def test_a_player_learns_checks_from_their_table_through_a_reload_and_a_rash_hit(room):
    learner = room.table("Mira").open("Mira")
    learner.tap("Menu")
    learner.tap("A check")
    is_told(learner, "In place of a die roll")
    learner.audit()
    reads(learner, "In place of a die roll", "counts 10", "The hole card", "Stand ends your turn")
    is_told(learner, "Tap Hit")
    learner.tap("Hit")
    is_told(learner, "You have 19")
    learner.page.reload()
    is_told(learner, "You have 19")
    learner.tap("Hit")
    reads(learner, "must then draw", "which is bust: failure", "for a full success")
    expect(learner.stamps).to_have_text(["failure"])
    learner.tap("Next hand")
    is_told(learner, "An ace counts 11")
    learner.tap("Leave the guide")
    expect(learner.page).to_have_title("Friday · Holecard")


def test_the_guided_match_waits_for_its_words_to_be_read(room):
    learner = learn(room, "Reeve's Folly")
    is_told(learner, "3 coins")
    expect(learner.controls).to_have_attribute("inert", "")
    reads(learner, "3 coins", "given you the lead", "a roll and then a wager")
    is_told(learner, "Tap Roll")
    learner.tap("Roll")
    reads(learner, "your 14 against his 19", "A tied roll")
    is_told(learner, "so stake 1")
    for step, coins in (("Wager more", 2), ("Wager less", 1)):
        learner.tap(step)
        expect(learner.controls.locator(".primary")).to_contain_text(f"Open with {coins}")
    learner.audit()
    learner.wager()
    reads(learner, "A tie goes to", "He meets your wager", "He wins the hand")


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
