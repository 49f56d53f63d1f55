#include <fmt/core.h>

#include <boost/property_tree/detail/xml_parser_utils.hpp>

#include "base/text.h"
#include "report/formats.h"

namespace drawbench {
namespace {

std::string escaped(const std::string& text) {
    return boost::property_tree::xml_parser::encode_char_entities(printable(text));
}

struct Case {
    std::string name;
    std::string skipped;
    std::vector<Field> problems;
};

// One for each variant, and one for what concerns the whole run or a variant that has gone.
std::vector<Case> casesOf(Field run) {
    std::vector<Case> cases;
    for (const Field variant : run["variants"].items())
        cases.push_back({variant["name"].text(), variant["status"].text() == "ok" ? "" : variant["reason"].text()});
    for (const Field problem : problemsOf(run)) {
        const std::string name = problem["variant"] ? problem["variant"].text() : "(run)";
        const auto known = std::ranges::find(cases, name, &Case::name);
        (known != cases.end() ? *known : cases.emplace_back(Case{name})).problems.push_back(problem);
    }
    return cases;
}

}  // namespace

std::string formatJunit(const StoredReport& report) {
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"drawbench\">\n";
    for (const Field run : report.runs()) {
        const std::string suite = escaped(titleOf(run));
        const std::vector<Case> cases = casesOf(run);
        std::map<std::string, int> totals;
        std::string body;
        for (const Case& test : cases) {
            std::vector<std::string> messages;
            messages.reserve(test.problems.size());
            for (const Field problem : test.problems) messages.push_back(problem["message"].text());
            std::string outcome = exitCodeOf(test.problems) == ExitCode::CheckFailed ? "failure" : "error";
            if (messages.empty()) outcome = test.skipped.empty() ? "" : "skipped";
            ++totals[outcome];
            body += fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", suite, escaped(test.name),
                                outcome.empty()
                                    ? ""
                                    : fmt::format("<{} message=\"{}\"/>", outcome,
                                                  escaped(messages.empty() ? test.skipped : join(messages, "; "))));
        }
        text += fmt::format(
            "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n{}  </testsuite>\n",
            suite, cases.size(), totals["failure"], totals["error"], totals["skipped"], body);
    }
    return text + "</testsuites>\n";
}

}  // namespace drawbench
