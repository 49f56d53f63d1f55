// CSV as RFC 4180 has it, through libcsv.
#pragma once

#include <memory>
#include <string>
#include <vector>

struct csv_parser;  // NOLINT(readability-identifier-naming): it is libcsv's.

namespace drawbench {

// Reads a text one record at a time, and knows each record's line. Quotes that do not enclose a whole cell, as in
// `12" pot`, are a part of its text. The text must outlive the reader.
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

private:
    static void onCell(void* bytes, std::size_t size, void* reader);
    static void onRecordEnd(int terminator, void* reader);
    std::string_view takeLine();
    std::size_t feed(std::string_view bytes, bool strictly);
    void parseLine(std::string_view line);

    std::string_view rest_;
    char separator_;
    std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
    std::vector<std::string> cells_;
    std::size_t line_ = 0;
    std::size_t linesRead_ = 0;
    bool recordEnded_ = false;
    // The start of a cell such as `"Big" oak`, whose rest the parser will report as a cell of its own.
    std::string startOfCell_;
};

// In quotes, with its own quotes doubled.
std::string quotedCsvCell(std::string_view text);

}  // namespace drawbench
