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
about-ultra = Two minutes for the highest score. T-spins and back-to-backs pay best.
about-dig = Dig down through rows of garbage, against the clock.
about-master = Every piece is on the floor at once, and each level leaves less time to slide it.
about-survival = Garbage rises by the clock, faster and faster. Last as long as you can.
about-invisible = Each piece vanishes as it locks. A clear shows the stack for a moment.
about-combo = One minute in a well four wide. Clear a line with every piece for the longest combo.
about-zen = No goal and no losing: a full field just empties. End it from the pause menu.
about-nes = The 1989 rules, frame for frame. No hold, ghost, hard drop or kicks.
about-simple = The plain game that tutorials teach: random pieces, one preview, no hold.
about-custom = Your own field and rules. Custom games are recorded, but not ranked.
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
versus-slips = Slips
versus-cunning = Plays T-spins
versus-score = Your rounds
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
ladder-about-3 = Has found the hold, and looks one piece ahead.
ladder-about-4 = The first to slide pieces under a roof, and to attack on purpose.
ladder-about-5 = Plans two pieces ahead. Dig early, before its garbage piles up.
ladder-about-6 = Sets T-spins up, and seldom slips. Singles will no longer do.
ladder-about-7 = Quick and tidy. Cancel its attacks with your own.
ladder-about-8 = Two pieces a second, and hardly a slip.
ladder-about-9 = Sees the whole queue, and never slips.
ladder-about-10 = The bot at full strength.
versus-attack = Attack sent
versus-start-rows = Starting rows
help-ladder = Ten opponents, from the gentle Snail to the bot at full strength. Clear lines to send garbage.
help-two-people = On one keyboard, two gamepads, or one of each. Both get the same pieces.
help-two-bots = Pick two levels, and watch.
help-program = Any program that speaks the Tetris Bot Protocol can take the seat, at this level's pace. Give its command line as `program` under [versus] in settings.toml.
help-contestant = Keys, handling and a handicap for this player.
help-attack = Scales the lines that this player sends and cancels. Turn it down for the stronger one.
help-start-rows = Rows of garbage that this player starts each round on.
join-title = Take your seats
join-waiting = Press { $key }, or A on a gamepad
join-keyboard = Ready, on the keyboard ✓
join-pad = Ready, on a gamepad ✓
join-needs = Needs a keyboard or two gamepads.
join-bot-instead = Play the bot instead
round-won = Round to { $name }
round-drawn = A draw
round-broken-off = Round broken off
round-dropout = The program is out: { $cause }.
match-won = Match to { $name }
match-next-round = Next round
match-again = Rematch
match-next-level = Next opponent
match-level-beaten = { $name } is beaten!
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
rule-leveling = Level rises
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
about-rules-league = As in TETR.IO's league: every piece can spin, combos multiply, and a long back-to-back chain charges a surge. Gravity and attack rise with time.
base-simple = Simple
base-nes = NES
kicks-srs = SRS
kicks-srs-plus = SRS+
kicks-sideways = 2 sideways
kicks-nudge = 1 sideways
kicks-none = None
randomizer-bag = Bag of seven
randomizer-uniform = Uniform
randomizer-nes = NES
gravity-modern = Modern
gravity-simple = Simple
gravity-brisk = Brisk
gravity-geometric = Geometric
gravity-steady = Steady
gravity-nes = NES
gravity-league = League
gravity-instant = Instant
leveling-lines = Each 10 lines
leveling-score = Each 1,000 points
leveling-nes = As on the NES
leveling-fixed = Never
scoring-modern = Modern
scoring-league = League
scoring-simple = Simple
scoring-flat = 100 a line
scoring-nes = NES
lock-on-step = None
help-base = Changing the rule set puts the rules below back to its own.
help-kicks = Where a piece may slip to when a rotation does not fit. SRS+ treats the I piece alike to the left and the right.
help-gravity-modern = A row a second at level 1; on the floor at once from level 19.
help-gravity-simple = A row every 1,000 ms, 80 ms less each level, down to 80.
help-gravity-brisk = A row every 500 ms, 50 ms less each level, down to 100.
help-gravity-geometric = A row every 1,000 ms, times 0.85 for each level.
help-gravity-steady = A row every 500 ms, at any level.
help-gravity-nes = From 48 frames a row at level 0 to one at level 29.
help-gravity-league = A little over a row a second for two minutes, and then faster all the time, at any level.
help-gravity-instant = On the floor at once, at any level.
help-messiness = The chance that a timed row has its hole somewhere new.
help-lock-delay = How long a piece may rest before it locks. With none it locks when it next fails to fall.
help-seed = With a fixed seed, every game deals the same pieces.
help-typing = Type digits to enter a number; Backspace takes one away.
help-tap-to-type = Tap the number to type another.
seed-type = Type a seed
seed-type-how = A seed is a whole number from 0 to 9007199254740991.

## Figures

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
result-leave = Title
result-first-best = Your first record!
result-new-best = New best, by { $gap }!
result-place = Number { $place } of your games, { $gap } off your best.
result-best = { $gap } off your best.
result-figures = Figures
result-charts = Charts
result-finesse = Finesse
result-splits = Splits
result-against-best = Against best
result-faults = Finesse faults by piece
result-hesitations = Longest hesitations
