#include <dtc/metar.hpp>

#include "tests/fuzz/target.hpp"

namespace dtc::test {
namespace {

constexpr const char* seed =
    "2019/07/01 12:00\nMETAR KAAA 011155Z AUTO 27012G20KT 240V300 1 1/2SM R01/2800FT -RASN BR FEW004\n"
    "  OVC020CB M01/M02 A2992 RMK T10061017=\nSAUK31 EGRR 011200\nSPECI\n"
    "EBBB 011200Z VRB01MPS 0300 0100N FZFG VV/// 00/// Q1013 BLU TEMPO 9999=\n";

/// Returns how many reports gave weather. Throws if any of that is out of range.
std::size_t feed(std::string_view input) {
  const Result<MetarFile> file = read_metars(input);
  if (!file) return 0;
  std::size_t sound = 0;
  for (const Metar& report : file->reports) {
    const Result<ObservedWeather> weather = observed_weather(report);
    if (!weather.is(ErrorCode::bad_message)) expect(weather.status());
    if (weather) ++sound;
  }
  return sound;
}

}  // namespace

FuzzTarget fuzz_target() {
  return {.seeds = {seed}, .feed = feed, .wounds = 8};
}

}  // namespace dtc::test
