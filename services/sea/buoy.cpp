#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <map>
#include <string>

#include <dtc/buoy.hpp>

#include "services/base/numerals.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/text.hpp"

namespace dtc {
namespace {

constexpr double missing = 999;
constexpr std::size_t max_fields = 2 * max_spectral_values + 6;

using Fields = std::span<const std::string>;

/// In lower case. Commas part the fields, unless semicolons or tabs do: they are then decimal points.
std::vector<std::string> fields_of(std::string_view line) {
  const bool decimal_commas = line.find_first_of(";\t") != std::string_view::npos;
  const std::string_view gaps = decimal_commas ? " \t;\"()" : " ,\"()";
  std::vector<std::string> fields;
  for (std::size_t at = line.find_first_not_of(gaps); at < line.size() && fields.size() <= max_fields;) {
    const std::size_t end = line.find_first_of(gaps, at);
    fields.push_back(lower_case(line.substr(at, end - at)));
    at = line.find_first_not_of(gaps, end);
  }
  return fields;
}

Result<double> number_in(std::string_view field, std::string_view name, double low, double high) {
  const std::optional<double> number = parse_decimal(field);
  if (!number)
    return fail(ErrorCode::bad_file, {name, " is '", field.substr(0, 40), "', which is not a number"});
  const Status fits = check_range(name, *number, low, high);
  return fits ? Result<double>(*number) : fits.error();
}

struct Columns {
  std::size_t of_time = 0;  ///< Files from before 2005 have no minutes.
  /// Empty in a recent file, where the time is followed by one other value, and each density by its
  /// frequency.
  std::vector<double> frequencies;
};

bool is_header(Fields fields) {
  if (fields.size() < 5) return false;
  constexpr std::array<std::string_view, 4> years{"yy", "#yy", "yyyy", "#yyyy"};
  return std::ranges::count(years, fields[0]) > 0;
}

Result<std::vector<double>> frequencies_in(Fields fields, std::size_t stride) {
  std::vector<double> frequencies;
  for (std::size_t i = stride - 1; i < fields.size(); i += stride) {
    const Result<double> frequency = number_in(fields[i], "a frequency in Hz", 0, 8);
    if (!frequency) return frequency.error();
    if (!frequencies.empty() && *frequency <= frequencies.back())
      return fail(ErrorCode::bad_file,
                  {"the frequencies must rise, but ", *frequency, " Hz follows ", frequencies.back()});
    frequencies.push_back(*frequency);
  }
  if (frequencies.size() < 2 || frequencies.size() > max_spectral_values)
    return fail(ErrorCode::bad_file, {"a spectrum needs from 2 to ", max_spectral_values, " frequencies"});
  return frequencies;
}

Result<Columns> read_header(Fields fields) {
  if (fields[1] != "mm" || fields[2] != "dd" || fields[3] != "hh")
    return fail(ErrorCode::bad_file, {"the header must start 'YY MM DD hh'"});
  const std::size_t of_time = fields[4] == "mm" ? 5 : 4;
  if (fields.size() > of_time && fields[of_time] == "sep_freq") return Columns{of_time};
  Result<std::vector<double>> frequencies = frequencies_in(fields.subspan(of_time), 1);
  if (frequencies) return Columns{of_time, *std::move(frequencies)};
  return fail(ErrorCode::bad_file, {frequencies.error().message,
                                    "; is this a file of spectral wave density (swden or data_spec)?"});
}

Result<double> read_time(Fields fields) {
  constexpr std::array<std::pair<std::string_view, int>, 5> parts{
      {{"the year", 2999}, {"the month", 12}, {"the day", 31}, {"the hour", 23}, {"the minute", 59}}};
  std::array<int, parts.size()> numbers{};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const auto [name, most] = parts.at(i);
    const Result<double> number = number_in(fields[i], name, 0, most);
    if (!number) return number.error();
    if (*number != std::floor(*number))
      return fail(ErrorCode::bad_file, {name, " is ", *number, ", but must be whole"});
    numbers.at(i) = static_cast<int>(*number);
  }
  auto [year, month, day, hour, minute] = numbers;
  // Files from before 1999 give two digits, and the first buoys are of 1970.
  if (year < 100) year += year < 70 ? 2000 : 1900;
  const std::chrono::year_month_day date = std::chrono::year{year} / month / day;
  if (!date.ok() || year < 1900)
    return fail(ErrorCode::bad_file, {"there is no date ", year, "-", month, "-", day});
  return static_cast<double>(std::chrono::sys_days{date}.time_since_epoch().count()) * 86'400 + hour * 3600 +
         minute * 60;
}

/// It has no values if too many are missing.
Result<BuoySpectrum> read_row(Fields fields, const Columns& columns) {
  const bool is_recent = columns.frequencies.empty();
  const std::size_t first = columns.of_time + (is_recent ? 1 : 0);
  if (!is_recent && fields.size() != first + columns.frequencies.size())
    return fail(ErrorCode::bad_file,
                {"it has ", fields.size(), " values, but the header has ", first + columns.frequencies.size(),
                 " columns; a comma parts values unless semicolons or tabs do"});
  if (is_recent && (fields.size() < first || (fields.size() - first) % 2 != 0))
    return fail(ErrorCode::bad_file, {"it is cut short: each density needs its frequency"});
  const Result<double> time = read_time(fields.first(columns.of_time));
  if (!time) return time.error();
  const Result<std::vector<double>> frequencies =
      is_recent ? frequencies_in(fields.subspan(first), 2) : columns.frequencies;
  if (!frequencies) return frequencies.error();
  BuoySpectrum spectrum{*time};
  for (std::size_t i = 0; i < frequencies->size(); ++i) {
    const std::string& field = fields[first + i * (is_recent ? 2 : 1)];
    const Result<double> density = field == "mm" ? missing : number_in(field, "a density in m2/Hz", 0, 1e5);
    if (!density) return density.error();
    if (*density != missing) spectrum.values.push_back({(*frequencies)[i], *density});
  }
  if (spectrum.values.size() < std::max<std::size_t>(2, (frequencies->size() + 1) / 2))
    spectrum.values.clear();
  return spectrum;
}

struct Reader {
  Status read_line(std::string_view line) {
    // Files that were joined end to end have several headers.
    const std::vector<std::string> fields = fields_of(with_plain_spaces(line));
    if (is_header(fields)) {
      Result<Columns> header = read_header(fields);
      if (!header) return header.status();
      columns = *std::move(header);
    } else if (columns && !fields.empty() && !fields[0].starts_with('#')) {
      Result<BuoySpectrum> row = read_row(fields, *columns);
      if (!row) return row.status();
      if (!row->values.empty()) spectra[row->time] = std::move(row->values);
    }
    return {};
  }

  std::optional<Columns> columns;
  std::map<double, std::vector<SpectralValue>> spectra;
};

}  // namespace

Result<std::vector<BuoySpectrum>> read_buoy_spectra(std::string_view text) {
  if (text.size() > max_buoy_file_size) {
    return fail(ErrorCode::limit_exceeded,
                {"a buoy's file is past the limit of ", max_buoy_file_size >> 20U, " MiB"});
  }
  const Result<std::string> plain = plain_text(text);
  if (!plain) return plain.error();
  Reader reader;
  std::size_t line = 1;
  for (std::string_view rest = *plain; !rest.empty(); ++line) {
    if (const Status read = reader.read_line(take_line(rest)); !read)
      return fail(ErrorCode::bad_file, {"line ", line, ": ", read.error().message});
  }
  if (!reader.columns)
    return fail(ErrorCode::bad_file,
                {"no line starts '#YY MM DD hh', as the header of a buoy's spectra does"});
  if (reader.spectra.empty())
    return fail(ErrorCode::bad_file, {"it has no spectrum whose values are not missing"});
  std::vector<BuoySpectrum> spectra;
  spectra.reserve(reader.spectra.size());
  for (auto& [time, values] : reader.spectra) spectra.push_back({time, std::move(values)});
  return spectra;
}

}  // namespace dtc
