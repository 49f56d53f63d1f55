# shellcheck shell=bash
# What scripts/run, scripts/test and scripts/lint share: Debian 12's package names, and the build.
# GCC 16 and CMake 4.4 must be on the PATH already, since Debian 12's own are older.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # The scripts that source this file use them.
{
    run_packages=(ninja-build libvulkan-dev libvulkan-volk-dev mesa-vulkan-drivers libglm-dev libcereal-dev
        librenderdoc-dev libboost-filesystem-dev libcli11-dev libfmt-dev nlohmann-json3-dev glslang-dev glslang-tools
        spirv-tools spirv-headers libtinygltf-dev libmeshoptimizer-dev libstb-dev libastcenc-dev libxxhash-dev libpng-dev
        libspdlog-dev libpugixml-dev libcsv-dev)
    test_packages=(vulkan-validationlayers libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev
        adb iproute2 chromium libprotobuf32 libbrotli1 jq)
    lint_packages=(git clang-format-22 clang-tidy-22 shellcheck jq)
}

# Elsewhere than on Debian or Ubuntu, CMake names what is missing.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local missing=() package sudo=()
    for package; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing missing packages: ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# unpack_packages FOLDER SUITE_SUFFIX ARCHITECTURE alone|with-dependencies PACKAGE...
# From this system's Debian mirror, without installing anything. Done once.
unpack_packages() (
    local folder=$1 suite=bookworm$2 architecture=$3 mode=$4 mirror file
    shift 4
    [[ ! -d $folder ]] || return 0
    echo "Unpacking into $folder: $*" >&2
    mkdir -p "$folder.part"/{lists,archives}/partial && cd "$folder.part" || return
    # shellcheck disable=SC2016 # It is apt's placeholder.
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | head -n 1)
    echo "deb $mirror $suite main" >sources.list
    touch status
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::Cache=$PWD"
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::State::status=$PWD/status" -o "APT::Sandbox::User=$(id -un)"
        -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" -o Debug::NoLocking=1)
    "${apt[@]}" update || return
    if [[ $mode == alone ]]; then
        (cd archives && "${apt[@]}" download "$@") || return
    else
        "${apt[@]}" install --download-only --no-install-recommends "$@" || return
    fi
    for file in archives/*.deb; do dpkg -x "$file" unpacked || return; done
    # An absolute link would lead out of the folder.
    find unpacked -lname '/*' -exec sh -c 'ln -sfnr "unpacked$(readlink "$1")" "$1"' - {} \;
    mv unpacked "$folder" && rm -rf "$folder.part"
)

# build TARGET [CMAKE_OPTION...]. Standard output stays free for results.
build() {
    local target=$1
    shift
    if [[ ! -f $root/build/build.ninja || $# -gt 0 ]]; then
        cmake -S "$root" -B "$root/build" -G Ninja --log-level=WARNING "$@" >&2
    fi
    cmake --build "$root/build" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" >&2
}
