// CSV as RFC 4180 has it, through libcsv.
#pragma once

#include <memory>
#include <string>
#include <vector>

struct csv_parser;

namespace drawbench {

// Reads a text one record at a time, and knows each record's line. The text must outlive it.
class CsvReader {
public:
    CsvReader(std::string_view text, char separator);

    // False at the end of the text. Throws an InputError for a quote that is never closed.
    bool next();

    // Unquoted and trimmed. An empty line has one empty cell.
    const std::vector<std::string>& cells() const { return cells_; }
    // Where the record starts, from 1.
    std::size_t line() const { return line_; }
    char separator() const { return separator_; }
    // Text followed a cell's closing quote, so that the rest of the line became a part of that cell.
    bool hasTextAfterQuote() const { return hasTextAfterQuote_; }

private:
    std::string_view takeLine();

    std::string_view rest_;
    char separator_;
    std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
    std::vector<std::string> cells_;
    std::size_t line_ = 0;
    std::size_t linesRead_ = 0;
    bool recordEnded_ = false;
    bool hasTextAfterQuote_ = false;
};

// In quotes, with its own quotes doubled.
std::string quotedCsvCell(std::string_view text);

}  // namespace drawbench
