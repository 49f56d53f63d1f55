// JUnit's XML, which CI services show as tests: a suite for each run, and a case for each variant.
#include <pugixml.hpp>
#include <sstream>

#include "base/text.h"
#include "report/formats.h"

namespace drawbench {
namespace {

enum class Outcome { Passed, Failure, Error, Skipped };

struct Case {
    std::string name;
    // Why the variant did not run; empty if it did.
    std::string notRun;
    std::vector<Problem> problems;

    Outcome outcome() const {
        if (problems.empty()) return notRun.empty() ? Outcome::Passed : Outcome::Skipped;
        return exitCodeOf(problems) == ExitCode::CheckFailed ? Outcome::Failure : Outcome::Error;
    }

    std::string message() const {
        std::vector<std::string> texts(problems.size());
        std::ranges::transform(problems, texts.begin(), &Problem::text);
        return problems.empty() ? notRun : join(texts, "; ");
    }
};

// Besides the variants' own cases, there is one for problems of the whole run, and one for each variant that has gone.
std::vector<Case> casesOf(const Run& run) {
    std::vector<Case> cases(run.variants.size());
    std::ranges::transform(run.variants, cases.begin(),
                           [](const VariantResult& variant) { return Case{variant.name, variant.reason}; });
    for (const Problem& problem : run.allProblems()) {
        const std::string name = problem.variant.empty() ? "(run)" : problem.variant;
        const auto known = std::ranges::find(cases, name, &Case::name);
        (known != cases.end() ? *known : cases.emplace_back(Case{name})).problems.push_back(problem);
    }
    return cases;
}

// The document is saved without pugixml's own layout, so that each case stays on one line.
void appendSpace(pugi::xml_node parent, const char* space) {
    parent.append_child(pugi::node_pcdata).set_value(space);
}

void setText(pugi::xml_node node, const char* attribute, const std::string& text) {
    node.append_attribute(attribute) = printable(text).c_str();
}

void appendSuite(pugi::xml_node suites, const Run& run) {
    const std::map<Outcome, const char*> elements{
        {Outcome::Failure, "failure"}, {Outcome::Error, "error"}, {Outcome::Skipped, "skipped"}};
    const std::vector<Case> cases = casesOf(run);
    appendSpace(suites, "\n  ");
    pugi::xml_node suite = suites.append_child("testsuite");
    setText(suite, "name", run.title());
    suite.append_attribute("tests") = cases.size();
    suite.append_attribute("failures") = std::ranges::count(cases, Outcome::Failure, &Case::outcome);
    suite.append_attribute("errors") = std::ranges::count(cases, Outcome::Error, &Case::outcome);
    suite.append_attribute("skipped") = std::ranges::count(cases, Outcome::Skipped, &Case::outcome);
    for (const Case& test : cases) {
        appendSpace(suite, "\n    ");
        pugi::xml_node node = suite.append_child("testcase");
        setText(node, "classname", run.title());
        setText(node, "name", test.name);
        if (test.outcome() == Outcome::Passed) {
            appendSpace(node, "");
        } else {
            setText(node.append_child(elements.at(test.outcome())), "message", test.message());
        }
    }
    appendSpace(suite, "\n  ");
}

}  // namespace

std::string formatJunit(const Report& report) {
    pugi::xml_document document;
    const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    setText(declaration, "version", "1.0");
    setText(declaration, "encoding", "UTF-8");
    appendSpace(document, "\n");
    const pugi::xml_node suites = document.append_child("testsuites");
    setText(suites, "name", "drawbench");
    for (const Run& run : report.runs) appendSuite(suites, run);
    appendSpace(suites, "\n");
    std::ostringstream text;
    document.save(text, "", pugi::format_raw);
    return text.str() + "\n";
}

}  // namespace drawbench
