#include "worker/server.h"

#include <cstdlib>

#include "worker/renderdoc.h"
#include "worker/renderer.h"

namespace drawbench {
namespace {

struct Session {
    Session(const Instance& instance, const Adapter& adapter)
        : device(instance, adapter), loop(device), resources(device) {}

    Device device;
    FrameLoop loop;
    Resources resources;
    std::map<uint, std::unique_ptr<Renderer>> slots;
};

class Server {
public:
    explicit Server(Channel& channel) : channel_(channel) {}

    void operator()(const ListDevices& request) {
        Devices devices;
        for (const Adapter& adapter : instance(request.validate).adapters()) devices.list.push_back(adapter.info);
        reply(std::move(devices));
    }

    void operator()(const OpenDevice& request) {
        const Adapter adapter = instance(request.validate).adapters().at(request.index);
        session_ = std::make_unique<Session>(*instance_, adapter);
        reply(Devices{{adapter.info}});
    }

    void operator()(Load& request) {
        // The old variant goes first, so that the two never need memory together.
        session().slots.erase(request.slot);
        auto& slot = session().slots[request.slot] =
            std::make_unique<Renderer>(session().resources, std::move(request.plan));
        reply(slot->loaded());
    }

    void operator()(const Capture& request) {
        Renderer& renderer = *session().slots.at(request.slot);
        const auto draw = [&] { return renderer.capture(session().loop, request.frame); };
        reply(request.renderDocFile.empty() ? draw() : recordWithRenderDoc(request.renderDocFile, draw));
    }

    void operator()(const RunBlocks& request) {
        for (const Block& block : request.blocks) {
            reply(session().loop.run(*session().slots.at(block.slot), block.phase, block.frames));
        }
    }

private:
    Instance& instance(bool validate) {
        if (!instance_) instance_ = std::make_unique<Instance>(validate);
        return *instance_;
    }

    Session& session() {
        if (!session_) throw std::logic_error("no device is open");
        return *session_;
    }

    void reply(const Reply& message) {
        instance_->throwValidationError();
        channel_.send(message);
    }

    Channel& channel_;
    std::unique_ptr<Instance> instance_;
    std::unique_ptr<Session> session_;
};

}  // namespace

int serve(Channel& channel) {
    Server server(channel);
    try {
        for (;;) {
            Request request = channel.receiveRequest();
            std::visit(server, request);
        }
    } catch (const ChannelClosed&) {
        return EXIT_SUCCESS;
    } catch (const std::bad_alloc&) {
        channel.send(Reply(Failure{"out of memory"}));
    } catch (const std::exception& error) {
        channel.send(Reply(Failure{error.what()}));
    }
    // The GPU may be hung or still busy, and tearing down its objects could then hang too.
    std::_Exit(EXIT_FAILURE);
}

}  // namespace drawbench
