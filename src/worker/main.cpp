// drawbench-worker's entry point. With --serve it draws and times for the host, and with --lock-device it holds an
// Android device for one job. Either way it talks over its standard streams.
#include <cstdio>
#include <cstdlib>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

#include "worker/server.h"
#include "worker/system/device_lock.h"

namespace {

// The process's standard input and output. Drivers and layers print to standard output, so that descriptor is pointed
// at standard error and the protocol keeps a copy.
class StandardStreams final : public drawbench::Transport {
public:
    StandardStreams() : output_(dup(1)) {
        dup2(2, 1);
#ifdef _WIN32
        _setmode(0, _O_BINARY);
        _setmode(output_, _O_BINARY);
#endif
    }

    std::size_t read(std::span<char> bytes) override { return bytesOrZero(::read(0, bytes.data(), bytes.size())); }
    std::size_t write(std::span<const char> bytes) override {
        return bytesOrZero(::write(output_, bytes.data(), bytes.size()));
    }

private:
    static std::size_t bytesOrZero(std::ptrdiff_t result) { return result < 0 ? 0 : static_cast<std::size_t>(result); }

    int output_;
};

}  // namespace

int main(int argc, char** argv) {
    const std::string_view mode = argc > 1 ? argv[1] : "";
    if (!(mode == "--serve" && argc <= 3) && !(mode == "--lock-device" && argc == 3)) {
        std::fputs("drawbench-worker is started by drawbench; run `drawbench --help`.\n", stderr);
        return 2;
    }
    try {
        StandardStreams streams;
        // On an Android device, the second argument is drawbench's own folder, for the lock files and the asset cache.
        const std::filesystem::path folder = argc == 3 ? argv[2] : "";
#ifndef _WIN32
        if (mode == "--lock-device") return drawbench::serveDeviceLock(streams, folder);
        if (!folder.empty()) drawbench::exitWithDeviceLock(folder);
#endif
        drawbench::Channel channel(streams, drawbench::AssetCache(folder.empty() ? folder : folder / "content"));
        return drawbench::serve(channel, !folder.empty());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "drawbench-worker: %s\n", error.what());
        return EXIT_FAILURE;
    }
}
