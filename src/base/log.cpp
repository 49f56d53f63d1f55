#include "base/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/stopwatch.h>

#include <mutex>

#include "base/text.h"

namespace drawbench {
namespace {

// Unlike spdlog's own sink for a stream, it can be read while other threads still log.
class MemorySink final : public spdlog::sinks::base_sink<std::mutex> {
public:
    std::string text() {
        const std::scoped_lock lock(mutex_);
        return fmt::to_string(text_);
    }

protected:
    void sink_it_(const spdlog::details::log_msg& message) override { formatter_->format(message, text_); }
    void flush_() override {}

private:
    spdlog::memory_buf_t text_;
};

struct Log {
    Log() {
        logger.set_pattern("%v");
        logger.set_level(spdlog::level::debug);
        standardError->set_level(spdlog::level::off);
    }

    void add(spdlog::level::level_enum level, std::string_view text) {
        // Each line of a driver's or a user's text gets a time, so that none can pass for a line of ours.
        for (const std::string& line : split(printable(text), '\n'))
            logger.log(level, "[{:8.3f} s] {}", sinceStart, line);
    }

    std::shared_ptr<MemorySink> memory = std::make_shared<MemorySink>();
    spdlog::sink_ptr standardError = std::make_shared<spdlog::sinks::stderr_sink_mt>();
    spdlog::logger logger{"drawbench", {memory, standardError}};
    spdlog::stopwatch sinceStart;
};

Log& theLog() {
    static Log log;
    return log;
}

}  // namespace

void showLogOnStandardError() {
    theLog().standardError->set_level(spdlog::level::info);
}

bool isLogShown() {
    return theLog().standardError->should_log(spdlog::level::info);
}

std::string wholeLog() {
    return theLog().memory->text();
}

void logText(std::string_view text) {
    theLog().add(spdlog::level::info, text);
}

void logWithoutShowing(std::string_view text) {
    theLog().add(spdlog::level::debug, text);
}

// NOLINTNEXTLINE(bugprone-exception-escape): only running out of memory throws.
LoggedStep::~LoggedStep() {
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start_;
    logLine("{}: {} {:.3f} s", name_, std::uncaught_exceptions() > exceptionsAtStart_ ? "gave up after" : "done in",
            took.count());
}

}  // namespace drawbench
