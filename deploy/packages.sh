# shellcheck shell=sh
# Sourced by deploy/run, tests/run and .ci/run, for `install_packages GROUP…`, where a group is
# build, package (for the .deb), test or lint. It writes to stderr only. A thing counts as installed
# wherever it came from, so a Node.js or a clang that is not Debian's is left alone.

# Each line is a test that passes when the thing is there, and the Debian package that brings it.
# Of `a|b`, the first that apt knows is taken.
package_needs() {
    case $1 in
    build) cat <<'END' ;;
program cc gcc
header stdio.h libc6-dev
program make make
program cmake cmake
program pkg-config pkg-config
library libcjson libcjson-dev
library libisal libisal-dev
library libpq libpq-dev
library libqrencode libqrencode-dev
library libsodium libsodium-dev
library libutf8proc libutf8proc-dev
library libuv libuv1-dev
lua - liblua5.4-dev
library ncursesw libncurses-dev
library openssl libssl-dev
library sqlite3 libsqlite3-dev
library zlib zlib1g-dev
header uthash.h uthash-dev
header wslay/wslay.h libwslay-dev
llhttp - libllhttp-dev|node-llhttp
END
    package) cat <<'END' ;;
program dpkg-shlibdeps dpkg-dev
program file file
END
    test) package_needs package && cat <<'END' ;;
library cmocka libcmocka-dev
program caddy caddy
program ccache ccache
program chromium-headless-shell chromium-headless-shell
program curl curl
program firefox-esr firefox-esr
program git git
python mypy mypy
program nc netcat-openbsd
program nginx nginx
program node nodejs
program npm npm
program openssl openssl
program pebble pebble
postgresql - postgresql
program ps procps
program python3 python3
python jsonschema python3-jsonschema
python pip python3-pip
python pytest python3-pytest
python setuptools python3-setuptools
python ensurepip python3-venv
python websockets python3-websockets
python wheel python3-wheel
program sqlite3 sqlite3
program ssh openssh-client
program sshd openssh-server
program tmux tmux
program WebKitWebDriver webkit2gtk-driver
program Xvfb xvfb
END
    lint) cat <<'END' ;;
program clang clang
sanitizers - libclang-rt-dev
program clang-format clang-format
program clang-tidy clang-tidy
python flake8 flake8
program luacheck lua-check
program shellcheck shellcheck
END
    debian13) echo program debootstrap debootstrap && echo program git git ;;
    *)
        echo "install_packages: there is no group \"$1\"; choose build, package, test or lint" >&2
        return 2
        ;;
    esac
}

package_is_present() {
    case $1 in
    program) command -v "$2" || [ -x "/usr/sbin/$2" ] ;;
    python) /usr/bin/python3 -c "import $2" ;;
    library) pkg-config --exists "$2" ;;
    header) echo "#include <$2>" | cc -E - ;;
    lua) pkg-config --exists lua5.4 || pkg-config --exists lua-5.4 || pkg-config --exists lua54 ||
        pkg-config --exists 'lua >= 5.4 lua < 5.5' ;;
    llhttp) pkg-config --exists libllhttp || [ -f /usr/share/llhttp/llhttp.c ] ;;
    postgresql) command -v initdb || ls /usr/lib/postgresql/*/bin/initdb ;;
    sanitizers) find "$(clang -print-resource-dir)/lib" -name 'libclang_rt.fuzzer*' | grep . ;;
    esac >/dev/null 2>&1
}

packages_missing() {
    echo "$1" | while read -r kind name package; do
        package_is_present "$kind" "$name" </dev/null || printf '%s ' "$package"
    done
}

package_that_apt_knows() {
    for candidate in $(echo "$1" | tr '|' ' '); do
        # Not -q: under pipefail, a grep that stops reading early fails the pipe.
        if LC_ALL=C apt-cache policy "$candidate" | grep 'Candidate: [^(]' >/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "apt knows no package $1, so nothing was installed. Debian 12 and 13 have all that" \
        "Oncemore needs; for other systems, see docs/install.md." >&2
    return 1
}

packages_as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Debian starts a server as it installs it, and again at each boot. The tests start their own, so a
# policy keeps these from starting, and afterwards they are disabled.
packages_install() {
    services=
    for package in "$@"; do
        case $package in
        caddy | nginx | postgresql) services="$services $package" ;;
        openssh-server) services="$services ssh" ;;
        esac
    done
    policy=/usr/sbin/policy-rc.d
    if [ -n "$services" ] && [ ! -e $policy ]; then
        trap 'packages_as_root rm -f $policy' EXIT
        trap 'exit 1' HUP INT TERM
        packages_as_root sh -c "printf '#!/bin/sh\nexit 101\n' >$policy && chmod +x $policy" || return
    fi
    packages_as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
        --no-install-recommends -o Dpkg::Use-Pty=0 "$@" </dev/null >/dev/null || return
    for service in $services; do
        echo "Disabling the system's $service service, which the tests do not use."
        packages_as_root sh -c "PATH=\$PATH:/usr/sbin:/sbin
            systemctl disable $service || update-rc.d $service disable" >/dev/null 2>&1 || true
    done
}

# A subshell, so that the caller's variables and options stay as they are.
install_packages() (
    exec >&2
    set -f
    if [ "$(uname -s)" != Linux ]; then
        echo "Oncemore runs on Linux only, and this is $(uname -s). Use a container or a virtual machine."
        exit 1
    fi
    needs=$(for group in "$@"; do package_needs "$group" || exit; done) || exit
    missing=$(set +f && packages_missing "$needs")
    [ -n "$missing" ] || exit 0
    if ! command -v apt-get >/dev/null; then
        echo "Install what your system calls these Debian packages, then try again: $missing"
        exit 1
    fi
    if [ "$(id -u)" != 0 ] && ! command -v sudo >/dev/null; then
        echo "There is no sudo. As root, install these packages, then try again: $missing"
        exit 1
    fi
    echo "Some packages are missing; asking apt for them."
    # One unreachable source should not stop an install from the others.
    packages_as_root apt-get update -qq || true
    set --
    for choices in $missing; do
        package=$(package_that_apt_knows "$choices") || exit
        set -- "$@" "$package"
    done
    echo "Installing: $*"
    packages_install "$@" || { echo "apt could not install these packages: $*" && exit 1; }
)

# From the project's root. npm writes its own record last, so an install that broke off is repeated.
install_node_packages() {
    [ -n "$(find node_modules/.package-lock.json -newer package-lock.json 2>/dev/null)" ] ||
        npm ci --ignore-scripts --no-audit --no-fund >&2
}
