#include "devices/worker.h"

#include "base/error.h"

namespace drawbench {
namespace {

template <class Expected>
Expected expect(WorkerLink& link) {
    Reply reply = link.receive();
    if (const auto* failure = std::get_if<Failure>(&reply)) throw DeviceError(failure->message);
    if (!std::holds_alternative<Expected>(reply)) throw DeviceError("the worker answered another question");
    return std::get<Expected>(std::move(reply));
}

}  // namespace

Worker::Worker(const Gpu& gpu) : link_(gpu.connect()) {
    link_->send(OpenDevice{gpu.info.index, gpu.validate});
    if (expect<Devices>(*link_).list.at(0).name != gpu.info.name)
        throw DeviceError("the list of GPUs changed during the run");
}

Loaded Worker::load(uint slot, const Plan& plan) {
    link_->send(Load{slot, plan});
    return expect<Loaded>(*link_);
}

Captured Worker::capture(const Capture& request) {
    link_->send(request);
    return expect<Captured>(*link_);
}

void Worker::run(const std::vector<Block>& blocks, const std::function<void(std::size_t, BlockSamples)>& onBlock) {
    link_->send(RunBlocks{blocks});
    for (std::size_t index = 0; index < blocks.size(); ++index) onBlock(index, expect<BlockSamples>(*link_));
}

std::vector<DeviceInfo> listDevices(WorkerLink& link, bool validate) {
    link.send(ListDevices{validate});
    return expect<Devices>(link).list;
}

}  // namespace drawbench
