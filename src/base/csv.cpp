#include "base/csv.h"

#include <csv.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace drawbench {

CsvReader::CsvReader(std::string_view text, char separator)
    : rest_(text), separator_(separator), parser_(new csv_parser, [](csv_parser* parser) {
          csv_free(parser);
          delete parser;
      }) {
    csv_init(parser_.get(), 0);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
}

// Without its end, which may be LF, CRLF or CR.
std::string_view CsvReader::takeLine() {
    const auto end = std::ranges::find_if(rest_, [](char letter) { return letter == '\n' || letter == '\r'; });
    const std::string_view line(rest_.begin(), end);
    rest_.remove_prefix(line.size());
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++linesRead_;
    return line;
}

void CsvReader::onCell(void* bytes, std::size_t size, void* reader) {
    auto& self = *static_cast<CsvReader*>(reader);
    self.cells_.push_back(
        std::exchange(self.startOfCell_, {}).append(trimmed({static_cast<const char*>(bytes), size})));
}

void CsvReader::onRecordEnd(int /*terminator*/, void* reader) {
    static_cast<CsvReader*>(reader)->recordEnded_ = true;
}

// Returns how many bytes the parser took. A strict parser stops before a byte that RFC 4180 does not allow.
std::size_t CsvReader::feed(std::string_view bytes, bool strictly) {
    csv_set_opts(parser_.get(), strictly ? CSV_REPALL_NL | CSV_STRICT : CSV_REPALL_NL);
    const std::size_t taken = csv_parse(parser_.get(), bytes.data(), bytes.size(), onCell, onRecordEnd, this);
    if (taken < bytes.size() && csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    return taken;
}

// It parses strictly, because a lenient libcsv takes text after a closing quote to reopen the cell, which then swallows
// the separators and rows that follow.
void CsvReader::parseLine(std::string_view line) {
    for (std::size_t at = feed(line, true); at < line.size(); at += feed(line.substr(at), true)) {
        if (parser_->quoted == 0) {
            at += feed(line.substr(at, 1), false);
            continue;
        }
        feed({&separator_, 1}, true);
        startOfCell_ = fmt::format("\"{}\"{}", cells_.back(), line[at - 1] == ' ' ? " " : "");
        cells_.pop_back();
    }
    feed("\n", true);
}

bool CsvReader::next() {
    if (rest_.empty()) return false;
    cells_.clear();
    line_ = linesRead_ + 1;
    // The parser counts no lines, so it gets one at a time until it reports the record's end.
    for (recordEnded_ = false; !recordEnded_; parseLine(takeLine())) {
        if (rest_.empty()) throw InputError("line {}: a quote is never closed", line_);
    }
    if (cells_.empty()) cells_.emplace_back();
    return true;
}

std::string quotedCsvCell(std::string_view text) {
    std::string cell(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(cell.data(), cell.size(), text.data(), text.size());
    return cell;
}

}  // namespace drawbench
