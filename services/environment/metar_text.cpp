// Finds the reports in a file: NOAA's station and cycle files, WMO bulletins, and the lists of archives.

#include <algorithm>
#include <chrono>
#include <utility>

#include "services/base/plain_text.hpp"
#include "services/base/text.hpp"
#include "services/environment/metar_groups.hpp"

namespace dtc {
namespace {

using environment::Groups;
using environment::has_form;
using environment::number_in;
using Day = std::chrono::sys_days;

constexpr std::size_t max_garbled = 100'000;

/// Capitals, blanks and line feeds. Bulletins have control characters, and tables have quotes.
std::string in_capitals(std::string_view text) {
  std::string result = with_plain_spaces(text);
  for (char& letter : result) {
    const auto c = static_cast<unsigned char>(letter);
    if ((c < ' ' && c != '\n') || c == '"' || c == 0xA0) {  // The last is Latin-1's no-break space.
      letter = ' ';
    } else {
      letter = c > '~' ? '?' : static_cast<char>(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
    }
  }
  return result;
}

/// Takes what comes before the next separator.
std::string_view cut(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

std::vector<std::string_view> groups_in(std::string_view text) {
  std::vector<std::string_view> groups;
  while (!text.empty()) {
    if (const std::string_view group = cut(text, ' '); !group.empty()) groups.push_back(group);
  }
  return groups;
}

/// From "2019/07/01", "2019-07-01T12:00:00Z" or "201907011200".
std::optional<Day> day_in(std::string_view group) {
  const bool packed = has_form(group, "999999999999");
  if (!packed && !has_form(group.substr(0, 10), "9999/99/99") && !has_form(group.substr(0, 10), "9999-99-99"))
    return std::nullopt;
  const auto date = std::chrono::year(number_in(group.substr(0, 4))) /
                    number_in(group.substr(packed ? 4 : 5, 2)) / number_in(group.substr(packed ? 6 : 8, 2));
  return date.ok() ? std::optional(Day(date)) : std::nullopt;
}

/// A report names only its day, which may be in the month before or after the file's date.
std::optional<double> time_near(Day near, const Metar& report) {
  const std::chrono::year_month_day date(near);
  for (const int months : {0, -1, 1}) {
    const auto own = (date.year() / date.month() + std::chrono::months(months)) / report.day;
    if (own.ok() && std::chrono::abs(Day(own) - near).count() <= 15)
      return Day(own).time_since_epoch() / std::chrono::duration<double>(1) + report.hour * 3600 +
             report.minute * 60;
  }
  return std::nullopt;
}

bool is_type(std::string_view group) {
  return group == "METAR" || group == "SPECI" || group == "TAF";
}

/// A report that is garbled must be told from a wrapped line too, or the remarks before it would swallow it.
bool starts_report(Groups line, bool indented) {
  if (is_type(line[0])) return true;
  if (line.size() < 2 || line[0] == "AUTO") return false;
  const bool timed = has_form(line[1], "999999Z") || has_form(line[1], "999999");
  if (indented || !has_form(line[0], "axxx")) return timed && line[0].size() == 4;
  const bool nearly = has_form(line[1].substr(0, 2), "99") && line[1].ends_with('Z');
  return timed || nearly || line[1] == "NIL" || (line[0] != "WIND" && line[1].ends_with("KT"));
}

class Splitter {
 public:
  void read_line(std::string_view line) {
    ++line_;
    const bool indented = line.starts_with(' ');
    const std::size_t start = line.find_first_not_of(' ');
    if (start == std::string_view::npos) {
      after_blank_ = true;
      return;
    }
    // Bulletins have a blank line before each indented one.
    if (std::exchange(after_blank_, false) && !indented) finish();
    if (line[start] == '#' || line.substr(start).starts_with("STATION,VALID,")) return;
    line = without_columns(line);
    while (!line.empty()) {
      const bool ends = line.find('=') != std::string_view::npos;
      read_part(groups_in(cut(line, '=')), indented);
      if (ends) finish();
    }
  }

  void finish() {
    if (groups_.empty()) return;
    const char* end = groups_.back().data() + groups_.back().size();
    Result<Metar> report =
        static_cast<std::size_t>(end - groups_[0].data()) > max_metar_size
            ? fail(ErrorCode::limit_exceeded, {"a report is past the limit of ", max_metar_size, " bytes"})
            : environment::decode_metar(groups_);
    groups_.clear();
    if (!report) {
      file.garbled.push_back(fail(report.error().code, {"line ", first_line_, ": ", report.error().message}));
      return;
    }
    if (day_) report->time = time_near(*day_, *report);
    report->special = report->special || special_;
    file.reports.push_back(*std::move(report));
  }

  MetarFile file;

 private:
  /// A row of an archive's table has the station, the date and the report.
  std::string_view without_columns(std::string_view line) {
    std::string_view rest = line;
    cut(rest, ',');
    const std::optional<Day> day = day_in(cut(rest, ','));
    if (!day) return line;
    finish();
    day_ = day;
    return rest;
  }

  void read_part(Groups part, bool indented) {
    if (part.empty()) return;
    if (const std::optional<Day> day = day_in(part[0])) {
      finish();
      day_ = day;
      part = part.subspan(1);
      while (!part.empty() && (has_form(part[0].substr(0, 5), "99:99") || part[0] == "UTC"))
        part = part.subspan(1);
    }
    if (part.empty() || read_heading(part)) return;
    if (starts_report(part, indented)) finish();
    if (groups_.empty()) first_line_ = line_;
    groups_.insert(groups_.end(), part.begin(), part.end());
  }

  /// A bulletin's number, its heading, the type of all its reports, or its end.
  bool read_heading(Groups line) {
    const bool typed =
        is_type(line[0]) && (line.size() == 1 || (line.size() == 2 && has_form(line[1], "999999Z")));
    const bool headed = line.size() >= 3 && has_form(line[0], "Saaa99") && has_form(line[2], "999999");
    const bool marked = line[0] == "ZCZC" || line[0] == "NNNN";
    const bool alone = groups_.empty() && line.size() == 1 &&
                       (has_form(line[0], "999") || has_form(line[0], "MTRxxx") || line[0] == "NIL");
    if (!typed && !headed && !marked && !alone) return false;
    finish();
    special_ = line[0] == "SPECI";
    return true;
  }

  std::vector<std::string_view> groups_;
  std::optional<Day> day_;
  std::size_t line_ = 0;
  std::size_t first_line_ = 0;
  bool after_blank_ = false;
  bool special_ = false;
};

}  // namespace

Result<MetarFile> read_metars(std::string_view text) {
  if (text.size() > max_metar_file_size) {
    return fail(ErrorCode::limit_exceeded,
                {"a file of reports is past the limit of ", max_metar_file_size >> 20U, " MiB"});
  }
  const Result<std::string> plain = plain_text(text);
  if (!plain) return fail(ErrorCode::bad_message, {plain.error().message});
  const std::string cleaned = in_capitals(*plain);
  Splitter splitter;
  const std::vector<Error>& garbled = splitter.file.garbled;
  for (std::string_view rest = cleaned; !rest.empty();) {
    splitter.read_line(take_line(rest));
    if (garbled.size() > max_garbled) {
      return fail(ErrorCode::limit_exceeded,
                  {"over ", max_garbled, " reports are garbled, the first at ", garbled[0].message});
    }
  }
  splitter.finish();
  if (!splitter.file.reports.empty()) return std::move(splitter.file);
  return garbled.empty() ? fail(ErrorCode::bad_message, {"the text holds no METAR or SPECI report"})
                         : garbled[0];
}

Result<Metar> read_metar(std::string_view text) {
  Result<MetarFile> file = read_metars(text);
  if (!file) return file.error();
  if (!file->garbled.empty()) return file->garbled[0];
  if (file->reports.size() > 1)
    return fail(ErrorCode::bad_message, {"the text holds ", file->reports.size(), " reports, and not one"});
  return std::move(file->reports[0]);
}

}  // namespace dtc
