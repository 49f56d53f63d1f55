#include "worker/counters/kgsl.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <set>
#include <system_error>

namespace drawbench {
namespace {

constexpr const char* kDeviceFile = "/dev/kgsl-3d0";

// From the kernel's msm_kgsl.h, for 64-bit processes.
constexpr unsigned kReserve = 0xC0140938;
constexpr unsigned kRead = 0xC018093B;
constexpr uint kBusGroup = 0xD;

struct Reservation {
    uint group;
    uint countable;
    std::array<uint, 3> unused;
};

struct Reading {
    uint group;
    uint countable;
    std::uint64_t beats;
};

struct ReadRequest {
    Reading* readings;
    uint count;
    std::array<uint, 2> unused;
};
static_assert(sizeof(Reservation) == 20 && sizeof(Reading) == 16 && sizeof(ReadRequest) == 24);

// Counts beats (transfers) on the GPU's bus ports, as the kernel's own governor does. The kernel lets the GPU sleep
// after 80 ms without work, and clears the counters when it wakes. A reading wakes it too, so polling just before each
// frame notices every reset before new counts can hide it.
class Kgsl final : public Counter {
public:
    Kgsl(int model, KgslCall call)
        : call_(std::move(call)), beatBytes_(std::set{505, 506, 510, 702}.contains(model) ? 16 : 32) {
        // There are two read countables, then two write ones. The Adreno 630 and those below 600 have only a total.
        for (const uint countable : model == 630 || model < 600 ? std::vector{85U} : std::vector{34U, 35U, 46U, 47U}) {
            // A countable that is not reserved would read 0, with no error.
            Reservation reservation{kBusGroup, countable};
            require(call_(kReserve, &reservation), "reserve");
            last_.push_back({kBusGroup, countable});
        }
    }

    void start() override {
        last_ = read();
        traffic_ = {};
    }

    void poll() override {
        const std::vector<Reading> before = std::exchange(last_, read());
        const bool cleared = !std::ranges::equal(before, last_, std::less_equal(), &Reading::beats, &Reading::beats);
        for (std::size_t index = 0; index < last_.size(); ++index) {
            const double bytes =
                static_cast<double>(last_[index].beats - (cleared ? 0 : before[index].beats)) * beatBytes_;
            traffic_.bytes += bytes;
            if (index >= 2) traffic_.writtenBytes = traffic_.writtenBytes.value_or(0) + bytes;
        }
    }

    Traffic stop(double /*seconds*/) override {
        poll();
        return traffic_;
    }

private:
    static void require(int error, const std::string& action) {
        if (error == EPERM) throw std::runtime_error("the kernel's switch is off; add --enable-counters");
        if (error != 0)
            throw std::runtime_error("cannot " + action + " a counter (" + std::generic_category().message(error) +
                                     ")");
    }

    std::vector<Reading> read() const {
        std::vector<Reading> readings = last_;
        ReadRequest request{readings.data(), size32(readings)};
        require(call_(kRead, &request), "read");
        return readings;
    }

    KgslCall call_;
    int beatBytes_;
    std::vector<Reading> last_;
    Traffic traffic_;
};

std::unique_ptr<Counter> openDevice(Device& device) {
    // The descriptor is never closed: it and its reservations are released when the process ends.
    const int descriptor = open(kDeviceFile, O_RDWR | O_CLOEXEC);
    if (descriptor < 0) throw std::runtime_error(std::string("cannot open ") + kDeviceFile);
    const std::string& name = device.adapter().info.name;
    const long model = std::strtol(name.c_str() + std::min(name.size(), name.find_first_of("0123456789")), nullptr, 10);
    return openKgsl(static_cast<int>(model), [descriptor](unsigned request, void* argument) {
        return ioctl(descriptor, request, argument) == 0 ? 0 : errno;
    });
}

}  // namespace

std::unique_ptr<Counter> openKgsl(int model, KgslCall call) {
    return std::make_unique<Kgsl>(model, std::move(call));
}

const CounterProvider kKgsl{"KGSL", [](const Adapter& /*adapter*/) { return access(kDeviceFile, F_OK) == 0; },
                            openDevice};

}  // namespace drawbench
