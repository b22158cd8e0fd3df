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
program chromium chromium
program curl curl
program firefox-esr firefox-esr
program git git
program haproxy haproxy
program nc netcat-openbsd
program node nodejs
program npm npm
program openssl openssl
postgresql - postgresql
program ps procps
program python3 python3
python jsonschema python3-jsonschema
program sqlite3 sqlite3
program tmux tmux
program WebKitWebDriver webkit2gtk-driver
program Xvfb xvfb
END
    lint) cat <<'END' ;;
program clang clang
sanitizers - libclang-rt-dev
program clang-format clang-format
program clang-tidy clang-tidy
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
        if LC_ALL=C apt-cache policy "$candidate" | grep -q 'Candidate: [^(]'; then
            echo "$candidate"
            return
        fi
    done
    echo "apt knows no package $1, so nothing was installed. Debian 12 has all that Oncemore" \
        "needs; for other systems, see docs/install.md." >&2
    return 1
}

packages_as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Debian starts a server as it installs it, and again at each boot. The tests start their own.
packages_stop_services() {
    for service in "$@"; do
        case $service in postgresql | haproxy)
            echo "Turning off the system's $service service, which the tests do not use."
            packages_as_root sh -c "PATH=\$PATH:/usr/sbin:/sbin
                service $service stop; update-rc.d $service disable" || true
            ;;
        esac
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
    if ! packages_as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o Dpkg::Use-Pty=0 "$@" </dev/null >/dev/null; then
        echo "apt could not install these packages: $*"
        exit 1
    fi
    packages_stop_services "$@"
)
