# shellcheck shell=bash
# Defines helpers that play the desktop game on a virtual screen, and check what happened by reading its
# files.
# The helpers poll instead of waiting for a fixed time, because frame rates differ a hundredfold between
# machines.

deadline_seconds=180
# This is longer than the time between two autosaves, so a key press shows up in the save before it is
# repeated.
repeat_seconds=5
screenshots=$(absolute_path "${MINOFALL_SCREENSHOTS:-${TMPDIR:-/tmp}/minofall-screenshots}")
screen_pid=""
game_pid=""

# Starts the virtual screen, and changes into a new temporary folder, $scratch. The screen and the folder are
# removed when the script exits.
open_desktop() {
  need_window_libraries
  need_packages "xvfb xdotool imagemagick jq mesa-vulkan-drivers"
  scratch=$(mktemp -d)
  trap close_desktop EXIT
  cd "$scratch" || exit
  mkdir -p "$screenshots"

  Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>"$scratch/display" 2>"$scratch/screen.log" &
  screen_pid=$!
  wait_for "Xvfb to start" test -s "$scratch/display"
  DISPLAY=:$(<"$scratch/display")
  # The game uses Lavapipe, the software Vulkan driver, which draws the same picture on every machine.
  VK_DRIVER_FILES=$(compgen -G '/usr/share/vulkan/icd.d/lvp_icd*.json' | paste -sd:)
  export DISPLAY VK_DRIVER_FILES VK_ICD_FILENAMES=$VK_DRIVER_FILES WGPU_BACKEND=vulkan
  export MINOFALL_HOME=$scratch/home
  unset WAYLAND_DISPLAY WAYLAND_SOCKET
}

# Directs the game's sound to a virtual speaker, which does not exist until open_speaker starts it.
wire_speaker() {
  need_packages "pulseaudio pulseaudio-utils libasound2-plugins"
  echo 'pcm.!default { type pulse }' >"$scratch/alsa.conf"
  export PULSE_SERVER=unix:$scratch/speaker ALSA_CONFIG_PATH=$scratch/alsa.conf
}

# Starts the virtual speaker, which consumes sound at the same rate as a real device.
open_speaker() {
  wire_speaker
  HOME=$scratch XDG_RUNTIME_DIR=$scratch pulseaudio -n --exit-idle-time=20 -L module-null-sink \
    -L "module-native-protocol-unix socket=$scratch/speaker auth-anonymous=1" 2>/dev/null &
  wait_for "PulseAudio to start" test -S "$scratch/speaker"
}

close_desktop() {
  kill_game
  if [[ -n $screen_pid ]]; then kill "$screen_pid" 2>/dev/null || true; fi
  rm -rf "$scratch"
}

fail() {
  if [[ -n $game_pid ]]; then
    screenshot failed || true
    say "Screenshots are in $screenshots. The game's last output:"
    tail -n 40 "$scratch/game.log" >&2
  fi
  die "FAILED: $*"
}

screenshot() { import -window root "$screenshots/desktop-$1.png"; }

# holds_within SECONDS CONDITION...
# Polls the command CONDITION, and returns whether it succeeded within SECONDS.
holds_within() {
  local end=$((SECONDS + $1))
  until "${@:2}"; do
    [[ -z $game_pid ]] || kill -0 "$game_pid" 2>/dev/null || fail "the game exited"
    ((SECONDS < end)) || return 1
    sleep 0.2
  done
}

# wait_for WHAT CONDITION...
# Waits until the command CONDITION succeeds. After the deadline, fails the test with a message that names
# WHAT.
wait_for() {
  holds_within "$deadline_seconds" "${@:2}" || fail "waited $deadline_seconds s for $1"
}

# press_until KEY WHAT CONDITION...
# Works like wait_for, but also presses KEY repeatedly while it waits.
press_until() {
  local end=$((SECONDS + deadline_seconds))
  while ((SECONDS < end)); do
    xdotool key "$1"
    holds_within "$repeat_seconds" "${@:3}" && return
  done
  fail "pressed $1 for $deadline_seconds s, waiting for $2"
}

focus_window() { xdotool search --onlyvisible --name '^Minofall$' windowfocus 2>/dev/null; }

# Succeeds once the screen shows more than 16 colours. While the game is loading, its window is one flat
# colour.
has_picture() { (($(import -window root -format %k info:) > 16)); }

# start_game BINARY [ARGUMENT...]
start_game() {
  "$@" >"$scratch/game.log" 2>&1 &
  game_pid=$!
  wait_for "a window called Minofall" focus_window
  wait_for "the first picture" has_picture
}

kill_game() {
  [[ -n $game_pid ]] || return 0
  kill -9 "$game_pid" 2>/dev/null || true
  wait "$game_pid" 2>/dev/null || true
  game_pid=""
}

# saved JQ_FILTER
# Prints a value from the saved game. Fails if the value is false or null, or if there is no saved game.
saved() { jq -er "$1" "$MINOFALL_HOME/save.json" 2>/dev/null; }

save_has() { saved "$1" >/dev/null; }

# perform KEY ACTION
# Presses KEY until the saved game records one more press of ACTION.
perform() {
  local count="([.players[0].inputs[]? | select(.[1] == \"$2\" or .[1] == \"+$2\")] | length)"
  press_until "$1" "$2 to be recorded" save_has "$count > $(saved "$count" || echo 0)"
}

# Hard-drops a piece and waits for it to lock. It first waits for the hard drop to be recorded, because
# gravity alone would also lock a piece.
land_piece() {
  local before
  before=$(saved .result.pieces || echo 0)
  perform space hard_drop
  wait_for "a piece to land" save_has ".result.pieces > $before"
}
