# shellcheck shell=bash
# Defines helpers that install missing system packages. They print what they are about to install.

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    die "Run this as root, then try again: $*"
  fi
}

package_manager() {
  local manager
  for manager in apt-get dnf pacman; do
    if has "$manager"; then
      echo "$manager"
      return
    fi
  done
}

is_installed() {
  case $(package_manager) in
    apt-get) [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|[[:space:]])installed ]] ;;
    dnf) rpm -q --whatprovides "$1" >/dev/null ;;
    pacman) pacman -T "$1" >/dev/null ;;
  esac
}

# need_packages "APT NAMES" ["DNF NAMES" ["PACMAN NAMES"]]
# Installs any missing packages from the list for this system's package manager.
need_packages() {
  [[ $(uname) == Linux ]] || return 0
  local names="" name missing=()
  case $(package_manager) in
    apt-get) names=$1 ;;
    dnf) names=${2:-} ;;
    pacman) names=${3:-} ;;
  esac
  if [[ -z $names ]]; then
    say "Assuming that this system has its equivalents of Debian's: $1"
    return
  fi

  for name in $names; do
    is_installed "$name" || missing+=("$name")
  done
  ((${#missing[@]} > 0)) || return 0

  say "Installing missing system packages: ${missing[*]}"
  case $(package_manager) in
    apt-get)
      as_root apt-get update -qq || say "Some package lists did not update. Trying with the others."
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
      ;;
    dnf) as_root dnf install -y "${missing[@]}" ;;
    pacman) as_root pacman -S --needed --noconfirm "${missing[@]}" ;;
  esac
}

# need_command COMMAND "APT NAMES" ["DNF NAMES" ["PACMAN NAMES"]]
# Installs the packages if COMMAND is not on PATH.
need_command() {
  has "$1" || need_packages "${@:2}"
  has "$1" || die "Install $1, then run this again."
}

need_linker() {
  [[ $(uname) != Linux ]] || need_command cc build-essential gcc gcc
}

# Installs the libraries needed to compile the windowed game, and then the libraries that the game loads at
# run time.
need_window_libraries() {
  need_linker
  has pkg-config || need_packages pkg-config pkgconf-pkg-config pkgconf
  need_packages \
    "libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev" \
    "alsa-lib-devel systemd-devel wayland-devel libxkbcommon-devel" \
    "alsa-lib systemd-libs wayland libxkbcommon"
  need_packages \
    "libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libvulkan1" \
    "libX11-xcb libXcursor libXi libxkbcommon-x11 vulkan-loader" \
    "libx11 libxcursor libxi libxkbcommon-x11 vulkan-icd-loader"
}

# Installs fonts for many writing systems. The tests draw players' names in them, for which the game needs
# system fonts.
need_fonts() {
  need_packages "fontconfig fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji"
}

# Installs Mesa's Vulkan drivers only if the system has no Vulkan driver at all, so that the player's choice
# of driver is left alone.
need_vulkan_driver() {
  compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null ||
    compgen -G '/etc/vulkan/icd.d/*.json' >/dev/null ||
    need_packages mesa-vulkan-drivers mesa-vulkan-drivers
}

# conda_install FOLDER PACKAGE...
conda_install() {
  has micromamba || die "Install micromamba, which fetches ${*:2}, then run this again."
  say "Installing ${*:2} from conda-forge into $1"
  micromamba create -y -q -p "$1" -c conda-forge "${@:2}" >&2
}
