#include "adapters/scenario/measurements.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "adapters/scenario/csv.hpp"
#include "adapters/scenario/text_file.hpp"
#include "services/base/numerals.hpp"
#include "services/base/text.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t most_title_rows = 100;

/// What follows the quantity's name in a heading, if it starts with one.
std::optional<std::string> after_name(const Quantity& quantity, std::string_view heading) {
  const std::string words = words_of(heading) + ' ';
  std::optional<std::string> rest;
  for (const std::string_view spaced : quantity.names) {
    std::string joined(spaced);  // As in WindSpeed.
    std::erase(joined, ' ');
    for (const std::string& name : {std::string(spaced), joined}) {
      if (!words.starts_with(name + ' ')) continue;
      if (!rest || words.size() - name.size() < rest->size()) rest = words.substr(name.size());
    }
  }
  return rest;
}

bool has_number(const Record& record) {
  return std::ranges::any_of(record.cells, [](const std::string& cell) {
    return split_numeral(cell).digits.find_first_of("0123456789") != std::string::npos;
  });
}

/// The records from the header on: the row that names the most quantities, under any separator.
std::pair<std::vector<Record>, char> find_table(std::string_view text,
                                                const std::vector<Quantity>& quantities) {
  std::pair<std::vector<Record>, char> best;
  std::ptrdiff_t most = 0;
  for (const char separator : {',', ';', '\t', '|', ' '}) {
    if (separator == ' ' && most > 1) break;
    const std::vector<Record> records = split_records(text, separator);
    for (std::size_t i = 0; i < std::min(records.size(), most_title_rows); ++i) {
      const std::ptrdiff_t named = std::ranges::count_if(quantities, [&](const Quantity& quantity) {
        return std::ranges::any_of(records[i].cells, [&](const std::string& cell) {
          return after_name(quantity, cell).has_value();
        });
      });
      if (named <= most) continue;
      most = named;
      best = {{records.begin() + static_cast<std::ptrdiff_t>(i), records.end()}, separator};
    }
  }
  return best;
}

/// The header and then all records, if the first of those has a cell for each of its names.
std::vector<Record> under_header(const std::vector<std::string>& header, std::string text) {
  std::ranges::replace(text, '\t', ' ');
  std::vector<Record> records = split_records(text, ' ');
  if (records.empty() || records[0].cells.size() != header.size()) return {};
  records.insert(records.begin(), {1, header});
  return records;
}

class Reader {
 public:
  Reader(const std::filesystem::path& path, std::span<const Record> records, char separator)
      : path_(path.string()), header_(records.front()), separator_(separator) {
    // Units may have a row of their own, and the header may come again where files were joined.
    const std::vector<std::string> names = header_.cells;
    std::vector<std::string> units;
    if (records.size() > 1 && !has_number(records[1])) units = records[1].cells;
    for (std::size_t i = 0; i < std::min(units.size(), names.size()); ++i) {
      if (!words_of(names[i]).ends_with(' ' + words_of(units[i]))) header_.cells[i] += ' ' + units[i];
    }
    for (const Record& record : records) {
      if (record.cells != names && record.cells != units) rows_.push_back(record);
    }
  }

  Result<Measurements> read(const std::vector<Quantity>& quantities, std::size_t most_rows) {
    for (const Quantity& quantity : quantities) {
      const Result<Column> column = find_column(quantity);
      if (!column) return column.error();
      columns_.push_back(*column);
    }
    if (const Status status = check_rows(most_rows); !status) return status.error();
    const Result<char> mark = find_decimal_mark();
    if (!mark) return mark.error();
    Measurements table;
    for (const Record& row : rows_) {
      std::vector<double>& values = table.emplace_back();
      for (const Column& column : columns_) {
        const Result<double> value = read_value(row, column, *mark);
        if (!value) return value.error();
        values.push_back(*value);
      }
    }
    return table;
  }

 private:
  struct Column {
    const Quantity* quantity;
    std::optional<std::size_t> place;
    Scale unit;

    std::string_view cell(const Record& row) const {
      return place && *place < row.cells.size() ? std::string_view(row.cells[*place]) : "";
    }
  };

  Error refuse(const Record& record, std::initializer_list<Words> why) const {
    return fail(ErrorCode::bad_file, {path_, ":", record.line, ": ", fail(ErrorCode::bad_file, why).message});
  }

  Result<Column> find_column(const Quantity& quantity) const {
    Column column{&quantity};
    const std::string* without_unit = nullptr;
    for (std::size_t i = 0; i < header_.cells.size(); ++i) {
      const std::optional<std::string> rest = after_name(quantity, header_.cells[i]);
      if (!rest) continue;
      const std::optional<Scale> unit = scale_of(quantity.dimension, *rest);
      if (unit && column.place)
        return refuse(header_, {"two columns hold ", quantity.names[0], "; remove one"});
      if (unit) column = {&quantity, i, *unit};
      if (!unit) without_unit = &header_.cells[i];
    }
    if (column.place) return column;
    if (without_unit) {
      return refuse(header_, {"column '", *without_unit, "' needs a unit straight after its name, one of: ",
                              known_units(quantity.dimension)});
    }
    if (quantity.need == Need::always)
      return refuse(header_, {"there is no column '", quantity.names[0], "'"});
    return column;
  }

  Status check_rows(std::size_t most_rows) const {
    if (rows_.empty()) return refuse(header_, {"there are no rows below the header"});
    if (rows_.size() > most_rows) return refuse(rows_[most_rows], {"the limit is ", most_rows, " rows"});
    for (const Record& row : rows_) {
      if (row.unclosed) return refuse(row, {"a quote is not closed"});
      if (row.cells.size() <= header_.cells.size()) continue;
      return refuse(row, {"there are ", row.cells.size(), " cells, but the header has ", header_.cells.size(),
                          separator_ == ',' ? "; with decimal commas, put semicolons between cells" : ""});
    }
    return {};
  }

  /// The first number that shows its decimal mark speaks for the file.
  Result<char> find_decimal_mark() const {
    std::optional<Error> doubt;
    for (const Record& row : rows_) {
      for (const Column& column : columns_) {
        const std::string digits = split_numeral(column.cell(row)).digits;
        if (const std::optional<char> mark = decimal_mark(digits)) return *mark;
        if (doubt || digits.find_first_of(separator_ == ';' ? ".," : ",") == std::string::npos) continue;
        doubt =
            refuse(row, {"'", digits, "' may have decimals or thousands; write it with a fourth decimal, ",
                         "or without the mark"});
      }
    }
    return doubt ? Result<char>(*doubt) : '.';
  }

  Result<double> read_value(const Record& row, const Column& column, char mark) const {
    if (!column.place) return NAN;
    const Quantity& quantity = *column.quantity;
    const std::string& heading = header_.cells[*column.place];
    const std::string_view cell = column.cell(row);
    if (const std::string words = words_of(cell);
        words.empty() || words == "na" || words == "n a" || words == "nan") {
      if (quantity.need == Need::any) return NAN;
      return refuse(row, {"'", heading, "' has no value"});
    }
    const Numeral numeral = split_numeral(cell);
    const std::optional<double> number = parse_grouped(numeral.digits, mark);
    const std::optional<Scale> unit =
        numeral.unit.empty() ? column.unit : scale_of(quantity.dimension, numeral.unit);
    if (!number || !unit || (!numeral.unit.empty() && words_of(numeral.unit).empty())) {
      return refuse(row, {"'", heading, "' is '", cell, "', which is not a number with a decimal ",
                          mark == '.' ? "point" : "comma"});
    }
    const double low = (quantity.low - unit->zero) / unit->size;
    const double high = (quantity.high - unit->zero) / unit->size;
    if (*number >= low && *number <= high) return unit->zero + *number * unit->size;
    return refuse(row, {"'", heading, "' is ", *number, ", but must be from ", low, " to ", high,
                        "; does the header give the right unit?"});
  }

  std::string path_;
  Record header_;
  char separator_;
  std::vector<Record> rows_;
  std::vector<Column> columns_;
};

}  // namespace

Result<Measurements> read_measurements(const std::filesystem::path& path,
                                       const std::vector<Quantity>& quantities, std::size_t most_rows,
                                       const std::vector<std::string>& usual_header) {
  const Result<std::string> text = read_text_file(path, "a table of measurements", "CSV");
  if (!text) return text.error();
  auto [records, separator] = find_table(*text, quantities);
  if (records.empty()) {
    separator = ' ';
    records = under_header(usual_header, *text);
  }
  if (records.empty()) {
    return fail(ErrorCode::bad_file,
                {path.string(), ": there is no header row with a column '", quantities[0].names[0], "'"});
  }
  return Reader(path, records, separator).read(quantities, most_rows);
}

}  // namespace dtc::scenario
