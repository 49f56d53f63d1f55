# shellcheck shell=bash
# What scripts/run, scripts/test and scripts/lint share: Debian 12's package names, and the build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # The scripts that source this file use them.
{
    run_packages=(g++ cmake ninja-build libvulkan-dev libvulkan-volk-dev mesa-vulkan-drivers libglm-dev libcereal-dev
        librenderdoc-dev libboost-filesystem-dev libcli11-dev libfmt-dev nlohmann-json3-dev glslang-dev glslang-tools
        spirv-tools spirv-headers libtinygltf-dev libmeshoptimizer-dev libstb-dev libastcenc-dev libxxhash-dev)
    test_packages=(vulkan-validationlayers libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev)
    lint_packages=(git clang-format-19 clang-tidy-22 shellcheck)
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

# build TARGET [CMAKE_OPTION...]. Standard output stays free for results.
build() {
    local target=$1
    shift
    if [[ ! -f $root/build/build.ninja || $# -gt 0 ]]; then
        cmake -S "$root" -B "$root/build" -G Ninja --log-level=WARNING "$@" >&2
    fi
    cmake --build "$root/build" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" >&2
}
