game-name = Minofall
game-motto = Exact rules. Instant controls.

## Words that many screens share

on = On
yes = Yes
no = No
off = Off
start = Start
unit-millis = { $count } ms
unit-both = { $millis } ms · { $frames } f
unit-seconds = { $count } s
unit-every = Every { $seconds } s
switch-auto = System
switch-on = On
switch-off = Off
prompt-move = Move
prompt-select = Choose
prompt-change = Change
prompt-back = Back
prompt-more = More
prompt-tab = Next tab
prompt-shift = Move
prompt-rotate = Rotate

## Title

title-continue = Continue
title-continue-match = Continue the match
title-play = New game
title-modes = Play
title-records = Progress
title-history = Review
title-settings = Settings
title-quit = Quit
title-about-modes = Solo and versus
title-about-online = Friends and rivals
title-about-learn = Lessons and puzzles
title-about-history = Your games

## Modes

mode-marathon = Marathon
mode-sprint = Sprint
mode-ultra = Ultra
mode-dig = Dig
mode-master = Master
mode-survival = Survival
mode-invisible = Invisible
mode-combo = Combo
mode-zen = Zen
mode-nes = NES Classic
mode-simple = Simple
mode-custom = Custom
mode-versus = Versus
mode-race-best = Race your best
about-marathon = Score all you can while the pieces fall faster every ten lines.
about-sprint = Clear the lines as fast as you can. The clock runs to the millisecond.
about-ultra = Two minutes for the highest score. T-spins and back-to-backs score most.
about-dig = Dig down through rows of garbage, against the clock.
about-master = Pieces land instantly, and each level gives you less time to slide them.
about-survival = Garbage rises on a timer, faster and faster. Last as long as you can.
about-invisible = Each piece vanishes as it locks. A clear shows the stack for a moment.
about-combo = One minute on a board four wide. Clear a line with every piece for the longest combo.
about-zen = No goal and no losing: a full board just empties. End it from the pause menu.
about-nes = The 1989 rules, frame for frame. No hold, ghost, hard drop or kicks.
about-simple = The bare basics: random pieces, one preview and no hold.
about-custom = Your own board and rules. Custom games are recorded, but unranked.
goal-none = Endless
goal-lines =
    { $count ->
        [one] 1 line
       *[other] { $count } lines
    }
goal-garbage =
    { $count ->
        [one] 1 garbage line
       *[other] { $count } garbage lines
    }
variant-with-level = { $goal }, from level { $level }
bot-watch = Watch the bot
medal-bronze = Bronze
medal-silver = Silver
medal-gold = Gold
medal-next = { $medal } at { $mark }
medal-missed = { $gap } short of { $medal }.
medal-won = { $medal } medal!

## Versus

versus-ladder = Ladder
versus-two-people = Two players
versus-two-bots = Bot against bot
versus-against-program = Against a program
versus-you = You
versus-bot = Bot { $level }
versus-program = Program
versus-player = Player { $number }
versus-pairing = { $first } vs { $second }
versus-rounds = Rounds to win
versus-left-level = Left bot's level
versus-right-level = Right bot's level
versus-slips = Misdrops
versus-cunning = Plays T-spins
versus-score = Won – lost
ladder-1 = Snail
ladder-2 = Chick
ladder-3 = Frog
ladder-4 = Crab
ladder-5 = Cat
ladder-6 = Fox
ladder-7 = Owl
ladder-8 = Shark
ladder-9 = Dragon
ladder-10 = Phoenix
ladder-about-1 = Slow, and often wrong. Keep clearing lines, and it will bury itself.
ladder-about-2 = A little quicker, but it never looks ahead.
ladder-about-3 = Uses hold, and looks one piece ahead.
ladder-about-4 = Tucks pieces under overhangs, and attacks on purpose.
ladder-about-5 = Plans two pieces ahead. Dig early, before its garbage piles up.
ladder-about-6 = Sets up T-spins, and rarely misdrops. Singles will not beat it.
ladder-about-7 = Quick and tidy. Cancel its attacks with your own.
ladder-about-8 = Two pieces a second, with hardly a misdrop.
ladder-about-9 = Sees the whole queue, and never misdrops.
ladder-about-10 = The bot at full strength.
versus-attack = Attack sent
versus-start-rows = Starting garbage
help-ladder = Ten opponents, from the gentle Snail to the bot at full strength. Clear lines to send garbage.
help-two-people = On one keyboard, two gamepads, or one of each. Both get the same pieces.
help-two-bots = Pick two levels, and watch.
help-program = Play any bot that uses the Tetris Bot Protocol, at this level's speed. In settings.toml, set `program` under [versus] to its command line.
help-contestant = Keys, handling and a handicap for this player.
help-attack = Scales the lines that this player sends and cancels. Lower it for the stronger player.
help-start-rows = The rows of garbage that this player starts each round with.
join-title = Press to join
join-waiting = Press { $key }, or A on a gamepad
join-keyboard = Ready, on the keyboard ✓
join-pad = Ready, on a gamepad ✓
join-needs = Needs a keyboard or two gamepads.
join-bot-instead = Play the bot instead
round-won = { $name } won the round
round-drawn = Draw
round-broken-off = Round stopped
round-dropout = The program failed: { $cause }.
match-won = { $name } won the match
match-next-round = Next round
match-again = Rematch
match-next-level = Next opponent
match-level-beaten = You beat { $name }!
outcome-won = Won
outcome-lost = Lost
outcome-drawn = Draw
outcome-won-by = { $name } won
outcome-left-won = Left won
outcome-right-won = Right won
outcome-playing = Unfinished

## Custom games

rule-base = Rule set
rule-goal = Goal
rule-level = Start level
rule-width = Width
rule-height = Height
rule-kicks = Kicks
rule-randomizer = Randomizer
rule-previews = Previews
rule-hold = Hold
rule-ghost = Ghost
rule-gravity = Gravity
rule-leveling = Level up
rule-scoring = Scoring
rule-lock-delay = Lock delay
rule-entry-delay = Spawn delay
rule-invisible = Invisible stack
rule-timed-garbage = Timed garbage
rule-messiness = Messiness
rule-fixed-seed = Fixed seed
rule-seed = Seed
base-modern = Modern
base-league = League
about-rules-modern = T-spins, back-to-back and combos, as in most games today.
about-rules-league = As in TETR.IO's league: any piece can spin, combos multiply, and long back-to-backs charge a big attack. Gravity and attack rise with time.
base-simple = Simple
base-nes = NES
kicks-srs = SRS
kicks-srs-plus = SRS+
kicks-sideways = 2 sideways
kicks-nudge = 1 sideways
kicks-none = None
randomizer-bag = 7-bag
randomizer-uniform = Random
randomizer-nes = NES
gravity-modern = Modern
gravity-simple = Simple
gravity-brisk = Brisk
gravity-geometric = Geometric
gravity-steady = Steady
gravity-nes = NES
gravity-league = League
gravity-instant = Instant
leveling-lines = Every 10 lines
leveling-score = Every 1,000 points
leveling-nes = As on the NES
leveling-fixed = Never
scoring-modern = Modern
scoring-league = League
scoring-simple = Simple
scoring-flat = 100 a line
scoring-nes = NES
lock-on-step = None
help-base = Changing the rule set resets the rules below.
help-kicks = Where a piece may shift when it has no room to rotate. SRS+ kicks the I piece the same way left and right.
help-gravity-modern = One row a second at level 1. From level 19, pieces land instantly.
help-gravity-simple = A row every 1,000 ms, 80 ms less each level, down to 80.
help-gravity-brisk = A row every 500 ms, 50 ms less each level, down to 100.
help-gravity-geometric = A row every 1,000 ms, times 0.85 for each level.
help-gravity-steady = A row every 500 ms, at any level.
help-gravity-nes = From 48 frames a row at level 0 to one at level 29.
help-gravity-league = Just over one row a second for two minutes, then faster and faster, at any level.
help-gravity-instant = Pieces land instantly, at any level.
help-messiness = The chance that the next garbage row has its gap in another column.
help-lock-delay = How long a landed piece waits before it locks. With None, it locks at its next gravity step.
help-seed = With a fixed seed, every game deals the same pieces.
help-typing = Type a number. Backspace deletes a digit.
help-tap-to-type = Tap the number to type another.
seed-type = Type a seed
seed-type-how = A seed is a whole number from 0 to 9007199254740991.

## Stats

figure-score = Score
figure-level = Level
figure-lines = Lines
figure-garbage = Garbage
figure-combo = Combo
figure-time = Time
figure-pieces = Pieces
figure-games = Games
figure-pace = Pieces / s
figure-keys = Keys / piece
figure-attack = Attack / min
figure-faults = Finesse faults
count-singles = Singles
count-doubles = Doubles
count-triples = Triples
count-quads = Quads
count-spins = T-spins
count-back-to-backs = Back-to-backs
count-perfects = Perfect clears
count-combo = Best combo

## In the game

hud-hold = Hold
hud-next = Next
hud-go = Go
hud-split = Split
call-lines-1 = Single
call-lines-2 = Double
call-lines-3 = Triple
call-lines-4 = Quad
call-spin = T-spin
call-mini = Mini T-spin
call-back-to-back = Back-to-back
call-combo = Combo { $count }
call-perfect = Perfect clear
call-knockout = K.O.
call-chain = B2B ×{ $count }
call-piece-spin = { $piece }-spin
call-charge = Charge { $count }
call-surge = Surge { $count }
call-clutch = Clutch
call-level = Level { $level }
guide-goal = Fill a row to clear it.
guide-drag = Drag sideways
guide-tap = Tap left or right
guide-drag-down = Drag down
guide-flick = Flick down
guide-swipe-up = Swipe up
touch-hold = Hold
touch-drop = Drop
touch-cw = CW
touch-ccw = CCW
debug-overlay =
    piece { $piece } at { $position }, state { $rotation }
    tick { $tick }
    gravity { $gravity } µs
    lock { $lock } ms, resets { $resets }
    shift in { $shift } ms
debug-frame = frame { $millis } ms
pause-title = Paused
pause-resume = Resume
pause-finish = End the game
pause-forfeit = Give up the round
pause-hint = Show a hint
pause-leave = Save and quit
result-won = Finished
result-lost = Game over
result-again = Play again
result-same-pieces = Retry these pieces
result-watch = Watch the replay
result-leave = Main menu
result-first-best = Your first record!
result-new-best = New best, by { $gap }!
result-place = Your #{ $place } game, { $gap } behind your best.
result-best = { $gap } behind your best.
result-figures = Stats
result-charts = Charts
result-finesse = Finesse
result-splits = Splits
result-against-best = vs your best
result-faults = Finesse faults by piece
result-hesitations = Longest hesitations
