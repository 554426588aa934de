#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <optional>

#include <dtc/sky.hpp>

#include "services/base/plain_text.hpp"
#include "services/base/text.hpp"

namespace dtc {
namespace {

constexpr int day_length = 86'400;

/// Takes pieces from the front of a text.
class Reader {
 public:
  explicit Reader(std::string_view text) : left_(text) {}

  bool is_done() const { return left_.empty(); }
  bool is_at_digit() const { return !is_done() && left_.front() >= '0' && left_.front() <= '9'; }
  bool take_one_of(std::string_view characters) {
    if (is_done() || characters.find(left_.front()) == std::string_view::npos) return false;
    left_.remove_prefix(1);
    return true;
  }
  std::optional<int> take_digits(int count) {
    int number = 0;
    for (int i = 0; i < count; ++i) {
      if (!is_at_digit()) return {};
      number = number * 10 + (left_.front() - '0');
      left_.remove_prefix(1);
    }
    return number;
  }

 private:
  std::string_view left_;
};

// Each of these three gives seconds, or nothing if the text has no such part.

std::optional<double> read_date(Reader& reader) {
  const auto year = reader.take_digits(4);
  const bool has_hyphens = reader.take_one_of("-");
  const auto month = reader.take_digits(2);
  if (reader.take_one_of("-") != has_hyphens) return {};
  const auto day = reader.take_digits(2);
  if (!year || !month || !day) return {};
  const std::chrono::year_month_day date = std::chrono::year{*year} / *month / *day;
  if (!date.ok()) return {};
  return static_cast<double>(std::chrono::sys_days{date}.time_since_epoch().count()) * day_length;
}

std::optional<double> read_time(Reader& reader) {
  const auto hour = reader.take_digits(2);
  reader.take_one_of(":");
  const auto minute = reader.take_digits(2);
  const auto second = reader.take_one_of(":") || reader.is_at_digit() ? reader.take_digits(2) : 0;
  if (!hour || !minute || !second || *minute > 59 || *second > 60) return {};
  double time = *hour * 3600 + *minute * 60 + *second;
  if (reader.take_one_of(".,")) {
    if (!reader.is_at_digit()) return {};
    double unit = 1;
    while (const auto digit = reader.take_digits(1)) time += *digit * (unit /= 10);
  }
  if (*hour > 23 && time > day_length) return {};
  return time;
}

std::optional<double> read_zone(Reader& reader) {
  if (reader.is_done()) return 0;
  reader.take_one_of(" ");
  if (reader.take_one_of("Zz")) return 0;
  const bool is_west = reader.take_one_of("-");
  if (!is_west && !reader.take_one_of("+")) return {};
  const auto hours = reader.take_digits(2);
  const auto minutes = reader.take_one_of(":") || reader.is_at_digit() ? reader.take_digits(2) : 0;
  if (!hours || !minutes || *hours > 23 || *minutes > 59) return {};
  return (*hours * 3600 + *minutes * 60) * (is_west ? -1 : 1);
}

bool is_covered(double time) {
  return time >= earliest_time && time <= latest_time;
}

}  // namespace

Result<double> read_utc(std::string_view text) {
  text = trimmed(text);
  const auto refuse = [&](std::string_view why) {
    return fail(ErrorCode::invalid_argument,
                {"the time '", text.substr(0, 60), "' ", why, ": write it like 2005-08-29T20:24:00Z"});
  };
  Reader reader(text);
  const auto date = read_date(reader);
  if (!date) return refuse("does not start with a date that exists");
  const auto time = reader.take_one_of("Tt ") ? read_time(reader) : 0;
  if (!time) return refuse("has a time of day that makes no sense");
  const auto zone = read_zone(reader);
  if (!zone || !reader.is_done()) return refuse("ends in something that is not a zone");
  const double utc = *date + *time - *zone;
  if (!is_covered(utc)) return refuse("is outside the years 1900 to 2099");
  return utc;
}

std::string utc_text(double time) {
  if (!is_covered(time)) return {};
  const std::chrono::sys_seconds moment{std::chrono::seconds{static_cast<std::int64_t>(std::floor(time))}};
  const auto midnight = std::chrono::floor<std::chrono::days>(moment);
  const std::chrono::year_month_day date{midnight};
  const auto seconds = static_cast<int>((moment - midnight).count());
  std::array<char, 48> text{};
  std::snprintf(text.data(), text.size(), "%04d-%02u-%02uT%02d:%02d:%02dZ", static_cast<int>(date.year()),
                static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), seconds / 3600,
                seconds / 60 % 60, seconds % 60);
  return text.data();
}

}  // namespace dtc
