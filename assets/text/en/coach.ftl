## Fumen

fumen-page = Page { $page } of { $count }
fumen-too-large = The text is larger than the limit of 1 MB.
fumen-not-found = No fumen found. A fumen starts with v115@ or v110@. For a shortened link, open it first and copy the full address.
fumen-version = The fumen has version { $found }, and Minofall reads 115 and 110.
fumen-empty = The fumen has no pages.
fumen-bad-character = The fumen has an invalid character: { $found }.
fumen-cut-short = The fumen ends in the middle of page { $page }. Was all of it copied?
fumen-bad-field = The board on page { $page } of the fumen is damaged.
fumen-piece-outside = The piece on page { $page } of the fumen is outside the board.
fumen-too-many-pages = The fumen has more than the limit of { $limit } pages.
fumen-does-not-fit = Page { $page } does not fit into a fumen, whose board is 10 wide and 23 high.
fumen-long-comment = The comment on page { $page } is too long for a fumen.

## Review

review-title = Review
review-accuracy = Accuracy { $accuracy }
review-progress = Reviewing... { $percent }%
review-empty = No piece was placed in this game.
review-worst = Worst moves
review-piece = Piece { $number }
review-verdict = { $grade }: { $reason }
review-habit =
    { $count ->
        [one] Worst habit, in 1 move: { $habit }. { $advice }
       *[other] Worst habit, in { $count } moves: { $habit }. { $advice }
    }
review-opener = Opener: { $opener }
review-stacks = Stack height (opponent in gold)
review-attacks = Total attack (opponent in gold)
review-not-modern = Only Modern and League games can be reviewed, except Combo mode.
review-every-move = Go through every move
review-keep-drills = Save these mistakes as my drills
review-copy = Copy the game as a fumen
review-graph = Cost of each move
review-try = Try again
review-practise = Practise from here
review-played = Played
review-better = Better
review-better-held = Better, with hold
review-follow-up = What could follow
grade-book = Book
grade-best = Best
grade-good = Good
grade-inaccuracy = Inaccuracy
grade-mistake = Mistake
grade-blunder = Blunder
reason-best = as good as the bot's move
reason-good = nearly as good as the bot's move
reason-book = part of { $opener }
reason-set-up = part of a setup that paid off
reason-tops-out-under =
    { $count ->
        [one] risks topping out, with 1 garbage line waiting
       *[other] risks topping out, with { $count } garbage lines waiting
    }
reason-lets-rise =
    { $count ->
        [one] lets 1 waiting garbage line rise, where a clear holds it off
       *[other] lets { $count } waiting garbage lines rise, where a clear holds them off
    }
reason-seals-gap = seals the gap in column { $column }
reason-no-place = leaves no clean place for the next piece, the { $piece }
reason-wrong-piece = uses the wrong piece: the { $piece } fits better now
reason-wastes-t = wastes the T that a T-spin needs
reason-wastes-i = wastes the I that a quad needs
reason-breaks-combo = breaks the combo
reason-misses-quad-setup = passes up a quad that the next pieces allow
reason-digs-slower = reaches the garbage later
reason-forces-skim = leads to a small clear that could be avoided
reason-sends-less =
    { $count ->
        [one] sends 1 line less with the next pieces
       *[other] sends { $count } fewer lines with the next pieces
    }
reason-tops-out = risks topping out
reason-finishes-later = takes more pieces to finish
reason-misses-perfect = misses a perfect clear
reason-misses-spin = misses a T-spin
reason-blocks-spin = blocks the T-spin
reason-misses-quad = misses a quad
reason-covers-hole = covers a hole in column { $column }
reason-blocks-well = blocks the well in column { $column }
reason-buries-hole = stacks on the hole in column { $column }
reason-breaks-chain = breaks the back-to-back
reason-misses-clear = misses a line clear
reason-leaves-pit = leaves a gap in column { $column } that only an I fills
reason-burns-lines = wastes rows on a small clear
reason-misses-setup = passes up a T-spin setup
reason-stacks-high = stacks higher than it needs to
reason-rough = leaves a rougher surface
habit-none = No bad habits showed in this game.
habit-holes = Covering holes
advice-holes = Look for a spot that leaves no gap, or hold the piece.
habit-burying = Stacking over holes
advice-burying = Keep the columns above holes and the well open.
habit-height = Stacking too high
advice-height = Clear lines early, and keep the middle low.
habit-surface = A rough surface
advice-surface = A flat stack has room for every piece.
habit-spins = Passing up T-spins
advice-spins = Keep a slot open, and save the T for it.
habit-clears = Missing the better clear
advice-clears = See what each piece could finish before you drop it.
habit-defence = Letting garbage in
advice-defence = Watch the garbage bar, and clear lines while garbage waits.
habit-planning = Not using the previews
advice-planning = Leave a place for the next two pieces.
board-try = Try a move
board-lines = Bot's best moves
board-sends = { $lines } sent in { $pieces } moves
board-clears =
    { $lines ->
        [one] 1 line in { $pieces } moves
       *[other] { $lines } lines in { $pieces } moves
    }
board-legend = When paused, the outline is the move that was played. The dim piece is the bot's move.
board-lesson = Lesson
board-lesson-on = Lesson: { $name }
board-player = Other player
board-end = The game ends here.
board-out-of-sync = Out of sync: TETR.IO had another result
variation-task = Play any move, and the coach grades it.
variation-as-it-came = Pieces and garbage come as in the game
variation-survive =
    { $count ->
        [one] Survive 1 more piece
       *[other] Survive { $count } more pieces
    }
variation-saved = You survived!
variation-over = Attempt over
variation-leave = Back to the game
defeat-title = Why the round was lost
defeat-spike = { $lines } garbage lines came within { $seconds } s, when the stack was { $height } rows high.
defeat-mistake = The turning point was piece { $number }: it { $reason }.
defeat-garbage = Garbage came faster than it was cleared: { $rows } of { $received } lines were still there at the end.
defeat-own-stack = The stack was built too high: only { $rows } of its rows were garbage.
defeat-left = The round ended with the stack far from the top.
defeat-rescue = Try to survive
defeat-saved-from = The last chance was piece { $number }.
defeat-lines-come =
    { $count ->
        [one] 1 garbage line arrives
       *[other] { $count } garbage lines arrive
    }
defeat-last-mistake = The worst move before the end
opened-title = Opened games
opened-player = Player
opened-round = Round { $number }
opened-against = vs { $name }
opened-games =
    { $count ->
        [one] 1 game
       *[other] { $count } games
    }
opened-out-of-sync = Out of sync
opened-too-many = Only the first { $count } games are opened.
overview-title = Report
help-overview = Your attack, defence, openers and habits over the latest of these games, with drills for them.
overview-left = Reviewing... { $count } to go
overview-habits = Worst habits
overview-moves =
    { $count ->
        [one] 1 move
       *[other] { $count } moves
    }
overview-drill = Drill { $count }
overview-accuracy = Accuracy
overview-attack = Attack / piece
overview-won = Rounds won
overview-cancelled = Garbage cancelled
overview-taken = Garbage taken
overview-no-opener = No known opener
overview-opener = { $games }×, { $lines } lines in three bags
overview-opener-won = won { $wins } of { $games }, { $lines } lines in three bags

## The coach

coach-title = Learn
coach-drills = Drills
coach-practice = Practice
coach-finesse = Finesse trainer
coach-paste = Paste a link
coach-review = Review a replay
help-drills = Mistakes from your reviews. Each comes back after 1, 3 and 7 days, until you have solved it four times in a row.
help-practice = Play at your own pace, with undo, a board editor, your own queue and hints. Your position is saved.
help-finesse = Learn the fewest presses for every placement. Those you get wrong come more often.
help-paste = Copy a fumen or a puzzle's link, and open it here.
drills-due = { $count } due
drills-left = { $count } left
drills-none = There are no drills yet. Review a game, and its mistakes are saved here.
drills-next = Nothing is due now. The next drill comes back at { $date }.
drills-open = Drills in progress
drills-learnt = Drills learnt
drills-go-on = Next drill
drills-schedule = { $solved } of { $needed } in a row · back at { $date }
drills-now-learnt = Learnt. This drill is done.
drills-remove = Remove this drill
confirm-drill = Remove this drill?
confirm-drill-text = It will not come back, even if you review its game again.
confirm-drill-yes = Remove
attempt-task = Find the best move for this piece.
attempt-task-or-hold = Find the best move for this piece, or hold it.
attempt-judging = Grading...
attempt-solved = Solved
attempt-missed = Not yet
attempt-next = Next mistake
exercise-menu = Menu
exercise-leave = Leave
control-undo = Undo
control-redo = Redo
gravity-off = Off
help-gravity-off = A piece goes down only when it is dropped.
practice-edit = Edit
practice-new = Start over
positions-title = Saved positions
positions-keep = Save this position
positions-numbered = Position { $number }
positions-kept-for-you = Your earlier position is under Saved positions.
help-positions = Save a position from the Practice menu, and play it again from here.
confirm-position = Remove this position?
confirm-position-text = It cannot be brought back.
confirm-position-yes = Remove
editor-board = Board
editor-queue = Queue
editor-tool = Tool
editor-erase = Remove
editor-mirror = Mirror
editor-queue-how = Pick the pieces in order. The first goes into play.
editor-hold-how = Pick the piece to hold.
practice-copy = Copy the position
practice-copy-moves = Copy every move
practice-copy-fumen = Copy the whole fumen
practice-previous = Previous page
practice-next = Next page
paint-how = Paint on the board. Paint again to erase.
paint-brush = Brush
paint-grey = Grey
paint-cell = Paint
finesse-task = Put the piece on the outline, in the fewest presses.
finesse-score = Right first time: { $clean } of { $tried }
finesse-wrong-place = Not on the outline. Again: { $keys }
finesse-faults =
    { $count ->
        [one] 1 press too many. Again: { $keys }
       *[other] { $count } presses too many. Again: { $keys }
    }
finesse-tap-left = Tap left
finesse-tap-right = Tap right
finesse-hold-left = Hold left
finesse-hold-right = Hold right
finesse-weak = Weak placements
clipboard-copied = Copied.
clipboard-empty = The clipboard has no text.
clipboard-failed = The clipboard cannot be used: { $detail }
