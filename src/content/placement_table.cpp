#include "content/placement_table.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <optional>

#include "base/csv.h"
#include "base/error.h"
#include "base/text.h"
#include "content/model.h"

namespace drawbench {
namespace {

enum Column { X, Y, Z, Rx, Ry, Rz, Qx, Qy, Qz, Qw, Scale, Sx, Sy, Sz, ModelName, ColumnCount };

constexpr double kMaxValue = 1e7;

// Case, spaces and punctuation do not count, nor does a unit in brackets: "Pos X (m)" is posx.
std::optional<Column> columnNamed(std::string_view title) {
    static const std::map<std::string, Column> columns = [] {
        std::map<std::string, Column> names{{"yaw", Ry}, {"rotation", Ry}, {"pitch", Rx},        {"roll", Rz},
                                            {"qw", Qw},  {"scale", Scale}, {"model", ModelName}, {"mesh", ModelName}};
        const std::map<std::string, Column> prefixes{{"", X},   {"pos", X},  {"position", X},
                                                     {"r", Rx}, {"rot", Rx}, {"rotation", Rx},
                                                     {"q", Qx}, {"s", Sx},   {"scale", Sx}};
        for (const auto& [prefix, first] : prefixes) {
            for (int axis = 0; axis < 3; ++axis) names[prefix + "xyz"[axis]] = static_cast<Column>(first + axis);
        }
        for (const char* name : {"rw", "rotw", "rotationw"}) names[name] = Qw;
        return names;
    }();
    std::string name = lowerCase(title.substr(0, title.find_first_of("([")));
    std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    const auto found = columns.find(name);
    return found != columns.end() ? std::optional(found->second) : std::nullopt;
}

bool isBlankOrComment(const std::vector<std::string>& cells) {
    if (std::ranges::all_of(cells, &std::string::empty)) return true;
    // A spreadsheet's errors, such as #REF! and #N/A, are not comments.
    const std::string& first = cells[0];
    const bool error = !first.contains(' ') && (first.ends_with('!') || first.ends_with('?') ||
                                                first.starts_with("#N") || first.ends_with("##"));
    return first.starts_with('#') && !(error && cells.size() > 1);
}

// Returns a reader positioned on the header row. Any title lines above that row are skipped.
CsvReader findHeader(std::string_view text) {
    constexpr std::size_t kLastHeaderLine = 50;
    for (const char separator : {',', ';', '\t'}) {
        for (CsvReader records(text, separator); records.next() && records.line() <= kLastHeaderLine;) {
            const auto has = [&](Column column) {
                return std::ranges::count(records.cells(), column, columnNamed) > 0;
            };
            if (has(X) && has(Y) && has(Z)) return records;
        }
    }
    throw InputError("no header names the columns x, y and z; make the first line x,y,z");
}

class RowReader {
public:
    RowReader(const CsvReader& records, PlacementTable& table) : records_(records), width_(records.cells().size()) {
        for (std::size_t place = 0; place < width_; ++place) {
            const std::string_view title = records.cells()[place];
            const auto column = columnNamed(title);
            if (!column && !title.empty()) table.ignoredColumns.emplace_back(title);
            if (!column) continue;
            if (places_[*column])
                throw InputError("line {}: two columns both mean \"{}\"; remove one", records.line(), title);
            places_[*column] = place;
            titles_[*column] = title;
        }
        // rotation.x to rotation.w is how Unity writes a quaternion.
        if (places_[Qw] && !places_[Qx]) {
            std::swap_ranges(&places_[Rx], &places_[Qx], &places_[Qx]);
            std::swap_ranges(&titles_[Rx], &titles_[Qx], &titles_[Qx]);
        }
        const auto count = [&](Column first, Column last) {
            return std::count_if(&places_[first], &places_[last] + 1,
                                 [](const auto& place) { return place.has_value(); });
        };
        if (count(Qx, Qw) % 4 != 0 || (count(Qx, Qw) > 0 && count(Rx, Rz) > 0)) {
            throw InputError("line {}: give rotation either as angles or as all of qx, qy, qz and qw", records.line());
        }
    }

    std::string_view cell(Column column) const {
        const auto& place = places_[column];
        return place && *place < records_.cells().size() ? std::string_view(records_.cells()[*place])
                                                         : std::string_view();
    }

    mat4 transform(bool leftHanded) {
        for (std::size_t extra = width_; extra < records_.cells().size(); ++extra) {
            if (!records_.cells()[extra].empty()) {
                throw InputError("line {}: more values than the header has columns; with decimal commas, separate by ;",
                                 records_.line());
            }
        }
        vec3 position(number(X), number(Y), number(Z));
        glm::quat rotation = turn(Ry, {0, 1, 0}) * turn(Rx, {1, 0, 0}) * turn(Rz, {0, 0, 1});
        if (places_[Qw]) rotation = normalize(glm::quat(number(Qw, 1), number(Qx, 0), number(Qy, 0), number(Qz, 0)));
        if (leftHanded) {
            position.x = -position.x;
            rotation = {rotation.w, rotation.x, -rotation.y, -rotation.z};
        }
        const vec3 scale = vec3(number(Sx, 1), number(Sy, 1), number(Sz, 1)) * number(Scale, 1);
        return glm::scale(glm::translate(mat4(1), position) * mat4_cast(rotation), scale);
    }

private:
    glm::quat turn(Column column, vec3 axis) {
        return places_[column] ? angleAxis(glm::radians(number(column, 0)), axis) : glm::quat(1, 0, 0, 0);
    }

    float number(Column column, std::optional<float> whenEmpty = std::nullopt) {
        const std::string_view typed = cell(column);
        if (typed.empty() && whenEmpty) return *whenEmpty;
        const auto fail = [&](const char* problem) {
            return InputError("line {}, column {}: \"{:.40}\" {}", records_.line(), titles_[column], typed, problem);
        };
        digits_ = typed.substr(typed.starts_with('+') ? 1 : 0);
        if (const std::size_t mark = digits_.find_first_of(".,"); mark != std::string::npos) {
            if (decimalMark_ == 0) decimalMark_ = records_.separator() == ',' ? '.' : digits_[mark];
            if (digits_[mark] != decimalMark_)
                throw fail("is ambiguous; use one decimal mark, and no thousands separators");
            digits_[mark] = '.';
        }
        double value = 0;
        const char* end = digits_.data() + digits_.size();
        const auto result = std::from_chars(digits_.data(), end, value);
        if (result.ec != std::errc() || result.ptr != end || std::isnan(value))
            throw fail("is not a number; write it like -12.5");
        if (std::abs(value) > kMaxValue) throw fail("is over the limit of 10,000,000");
        return static_cast<float>(value);
    }

    const CsvReader& records_;
    std::size_t width_;
    std::array<std::optional<std::size_t>, ColumnCount> places_{};
    std::array<std::string, ColumnCount> titles_{};
    char decimalMark_ = 0;
    std::string digits_;
};

}  // namespace

PlacementTable parsePlacementTable(std::string_view text, bool leftHanded) {
    PlacementTable table;
    CsvReader records = findHeader(text);
    RowReader reader(records, table);
    while (records.next()) {
        if (isBlankOrComment(records.cells())) continue;
        table.rows[std::string(reader.cell(ModelName))].push_back(rowsOf(reader.transform(leftHanded)));
    }
    return table;
}

}  // namespace drawbench
