#include "worker/server.h"

#include <cstdlib>
#include <future>

#include "worker/counters/traffic_meter.h"
#include "worker/host_log.h"
#include "worker/renderdoc.h"
#include "worker/renderer.h"
#include "worker/survey.h"
#include "worker/system/affinity.h"
#include "worker/system/sensors.h"
#include "worker/yardstick.h"

namespace drawbench {
namespace {

struct Session {
    Session(const Instance& instance, const Adapter& adapter, bool android)
        : device(instance, adapter), sensors(adapter, android), loop(device), resources(device) {}

    Workload& workloadIn(uint slot) {
        if (const auto yardstick = yardsticks.find(slot); yardstick != yardsticks.end()) return yardstick->second;
        return *slots.at(slot);
    }

    Device device;
    Sensors sensors;
    FrameLoop loop;
    Resources resources;
    std::map<uint, std::unique_ptr<Renderer>> slots;
    std::map<uint, Yardstick> yardsticks;
    std::unique_ptr<TrafficMeter> meter;
};

class Server {
public:
    Server(Channel& channel, bool android) : channel_(channel), android_(android) {}

    void operator()(const ListDevices& request) {
        Devices devices;
        for (const Adapter& adapter : instance(request.validate).adapters()) {
            devices.list.push_back(adapter.info);
            devices.list.back().capabilities.gpuClock = findGpuClock(adapter) != nullptr;
            devices.list.back().capabilities.mayCountTraffic = !providersFor(adapter).empty();
        }
        reply(std::move(devices));
    }

    void operator()(const OpenDevice& request) {
        const Adapter adapter = instance(request.validate).adapters().at(request.index);
        session_ = std::make_unique<Session>(*instance_, adapter, android_);
        // Pin this thread only now that the driver has started its own, which would otherwise inherit the affinity.
        if (android_) keepToFastCores();
        reply(Devices{{adapter.info}});
    }

    void operator()(Load& request) {
        const auto stores = session().resources.storesFor(request.plan);
        // The old variant is freed first, so that the two never need memory together.
        session().slots.erase(request.slot);
        auto& slot = session().slots[request.slot] =
            std::make_unique<Renderer>(session().resources, std::move(request.plan));
        reply(slot->loaded());
    }

    void operator()(const LoadYardsticks& request) {
        Session& open = session();
        open.yardsticks.try_emplace(kCpuYardstickSlot, open.device, Yardstick::Kind::Cpu, request);
        open.yardsticks.try_emplace(kGpuYardstickSlot, open.device, Yardstick::Kind::Gpu, request);
        reply(Loaded{});
    }

    void operator()(const Capture& request) {
        Renderer& renderer = *session().slots.at(request.slot);
        const auto draw = [&] { return renderer.capture(session().loop, request.frame, request.readback); };
        reply(request.renderDocFile.empty() ? draw() : recordWithRenderDoc(request.renderDocFile, draw));
    }

    void operator()(const Survey& request) {
        const Plan& plan = session().slots.at(request.slot)->plan();
        Loader loader(session().resources);
        std::vector<std::shared_ptr<const InstanceStore>> stores(plan.groups.size());
        std::ranges::transform(plan.groups, stores.begin(),
                               [&](const GroupPlan& group) { return loader.store(group); });
        reply(survey(plan, stores, request));
    }

    void operator()(const CountFrames& request) {
        reply(session().slots.at(request.slot)->count(session().loop, request.frames));
    }

    void operator()(const RunBlocks& request) {
        for (const Block& block : request.blocks) {
            BlockSamples samples = session().loop.run(session().workloadIn(block.slot), block.phase, block.frames);
            samples.gpuClockMhz = session().sensors.gpuClockMhz();
            reply(std::move(samples));
        }
    }

    // Sensors are read on another thread, so that no frame waits for them.
    void operator()(const Sustain& request) {
        Renderer& renderer = *session().slots.at(request.slot);
        const auto startReading = [&] { return std::async(std::launch::async, &Sensors::read, &session().sensors); };
        Conditions latest = session().sensors.read();
        auto reading = startReading();
        session().loop.pace(renderer, renderer.trackLength(), request, [&](std::vector<PacedFrame> frames) {
            if (reading.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
                latest = reading.get();
                reading = startReading();
            }
            reply(PacedSecond{std::move(frames), latest});
        });
    }

    void operator()(const ReadConditions& /*request*/) { reply(session().sensors.read()); }
    void operator()(const OpenCounter& /*request*/) {
        Session& open = session();
        open.meter = std::make_unique<TrafficMeter>(open.device, open.loop, providersFor(open.device.adapter()));
        reply(open.meter->info());
    }

    void operator()(const ReadCounter& request) {
        reply(session().meter->measure(*session().slots.at(request.slot), request.frames));
    }

    void operator()(const Hold& /*request*/) { throw std::logic_error("this worker does not lock the device"); }
    void operator()(const Release& /*request*/) { (*this)(Hold{}); }

private:
    Instance& instance(bool validate) {
        if (instance_) return *instance_;
        logToHost(validate ? "starting Vulkan, with validation" : "starting Vulkan");
        instance_ = std::make_unique<Instance>(validate, android_);
        return *instance_;
    }

    Session& session() {
        if (!session_) throw std::logic_error("no device is open");
        return *session_;
    }

    void reply(const Reply& message) {
        if (instance_) instance_->throwValidationError();
        channel_.send(message);
    }

    Channel& channel_;
    bool android_;
    std::unique_ptr<Instance> instance_;
    std::unique_ptr<Session> session_;
};

}  // namespace

int serve(Channel& channel, bool android) {
    const HostLog log(channel);
    Server server(channel, android);
    try {
        for (;;) {
            Request request = channel.receiveRequest();
            try {
                std::visit(server, request);
            } catch (const Unsupported& refusal) {
                channel.send(Reply(refusal.failure()));
            }
        }
    } catch (const ChannelClosed&) {
        return EXIT_SUCCESS;
    } catch (const std::bad_alloc&) {
        channel.send(Reply(Failure{FailureKind::OutOfMemory, "out of memory"}));
    } catch (const DeviceError& error) {
        channel.send(Reply(error.failure()));
    } catch (const std::exception& error) {
        channel.send(Reply(Failure{FailureKind::Fault, error.what()}));
    }
    // The GPU may be hung or still busy, and tearing down its objects could then hang too.
    std::_Exit(EXIT_FAILURE);
}

}  // namespace drawbench
