// Lists of the environment's models, and buoys' spectra.

#include <array>

#include <dtc/buoy.hpp>

#include "services/environment/model_list.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/saved_text.hpp"

namespace dtc::test {
namespace {

std::size_t feed_models(std::string_view input) {
  static const std::array<EnvironmentModel, 3> known{{{"haze"}, {"band-haze"}, {"flares"}}};
  const Result<std::vector<EnvironmentModel>> models = environment::read_model_list(input, known);
  if (!models) {
    expect(models.is(ErrorCode::limit_exceeded) || models.error().message.starts_with("line "),
           "a fault names no line");
    return 0;
  }
  for (const EnvironmentModel& model : *models) expect(environment::validate(model));
  return models->size();
}

std::size_t feed_spectra(std::string_view input) {
  const Result<std::vector<BuoySpectrum>> spectra = read_buoy_spectra(input);
  if (!spectra) return 0;
  expect(std::ranges::is_sorted(*spectra, {}, &BuoySpectrum::time), "the spectra are out of order");
  for (const auto& [time, values] : *spectra) {
    expect(values.size() >= 2 && values.size() <= max_spectral_values &&
               std::ranges::is_sorted(values, {}, &SpectralValue::frequency),
           "a spectrum has unsound frequencies");
    for (const SpectralValue& value : values)
      expect(value.density >= 0 && value.density <= 1e5, "a density is out of range");
  }
  return spectra->size();
}

std::size_t feed(std::string_view input) {
  return feed_models(input) + feed_spectra(input);
}

}  // namespace

FuzzTarget fuzz_target() {
  std::vector<std::string> seeds;
  for (const char* text : {
           "# Night.\nHaze detail=0.5 interval = 1e1\nflares active=no fidelity=+1  # Later.\n",
           "#YY  MM DD hh mm .0500 .1000 .1500\n2018 01 01 02 40 0.25 12.5 999\n2018 01 01 01 40 1 MM 3\n",
           "#YY MM DD hh mm Sep_Freq < spec_1 (freq_1) >\n2024 02 29 23 50 0.1 0.5 (0.033) 2.5 (0.038)\n",
           "YY;MM;DD;hh;0,05;0,1\n98;12;31;23;0,25;1,5\n",
       }) {
    for (std::string& saved : as_saved(text)) seeds.push_back(std::move(saved));
  }
  return {.seeds = std::move(seeds), .feed = feed, .wounds = 2};
}

}  // namespace dtc::test
