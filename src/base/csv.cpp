#include "base/csv.h"

#include <csv.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace drawbench {

CsvReader::CsvReader(std::string_view text, char separator)
    : rest_(text), separator_(separator), parser_(new csv_parser, [](csv_parser* parser) {
          csv_free(parser);
          delete parser;
      }) {
    csv_init(parser_.get(), CSV_REPALL_NL);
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

bool CsvReader::next() {
    if (rest_.empty()) return false;
    const auto onCell = [](void* bytes, std::size_t size, void* self) {
        static_cast<CsvReader*>(self)->cells_.emplace_back(trimmed({static_cast<const char*>(bytes), size}));
    };
    const auto onRecordEnd = [](int /*terminator*/, void* self) { static_cast<CsvReader*>(self)->recordEnded_ = true; };
    const auto feed = [&](std::string_view bytes) {
        if (csv_parse(parser_.get(), bytes.data(), bytes.size(), onCell, onRecordEnd, this) < bytes.size())
            throw std::bad_alloc();
    };
    cells_.clear();
    line_ = linesRead_ + 1;
    recordEnded_ = hasTextAfterQuote_ = false;
    // The parser counts no lines, so it gets one at a time until it reports the record's end.
    for (std::ptrdiff_t quotes = 0; !recordEnded_;) {
        if (rest_.empty()) throw InputError("line {}: a quote is never closed", line_);
        const std::string_view line = takeLine();
        feed(line);
        feed("\n");
        if (recordEnded_) break;
        // With every quote paired, the parser is still in a cell only if text followed a closing one. It would take
        // the lines below for more of that cell.
        quotes += std::ranges::count(line, '"');
        hasTextAfterQuote_ = quotes % 2 == 0;
        if (hasTextAfterQuote_) csv_fini(parser_.get(), onCell, onRecordEnd, this);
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
