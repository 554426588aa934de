#include "dtc/facade/backend.hpp"
#include "services/base/noticeboard.hpp"
#include "tests/services/environment/fieldwork.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

std::vector<Posting> some_records() {
  Fieldwork field;
  must(field.air.set_time(1e9));
  must(field.air.send(UniformWeather{{.wind_east = 3, .rain = 0.5}}));
  must(field.air.send(ObservedWeather{{.temperature = -3}}));
  must(field.air.send(GriddedWeather{.columns = 2, .values = {1, 2}}));
  must(field.air.pass_time(3600));
  must(field.air.start({must(standard_smoke_source("wp-81mm"))}));
  must(field.air.start({must(standard_flare_round("81mm")), {0, 0, 100}}));
  const EntityReport truck{.id = 1, .velocity = {5, 0}};
  must(field.air.report({&truck, 1}));
  Noticeboard::Bookmark start;
  return backend_of(field.core).lock()->board().read(start).postings;
}

TEST_CASE("a damaged record is ignored with a warning, or does no harm") {
  const std::vector<Posting> records = some_records();
  REQUIRE(records.size() == 10);
  int warnings = 0;
  for (const unsigned seed : chosen_seeds(40)) {
    CAPTURE(seed);
    Dice dice(seed);
    Fieldwork field({.grid = {.columns = 4, .rows = 4}});
    must(field.air.set_command(Log([&](Severity, std::string_view) { ++warnings; })));
    for (Posting posting : records) {
      const auto somewhere = [&] {
        return static_cast<std::size_t>(dice(0, static_cast<double>(posting.value.size())));
      };
      for (int i = 0; i < 2; ++i)
        posting.value[somewhere()] = static_cast<std::byte>(dice.one_of({0, 0x7f, 0xff, dice(0, 255)}));
      if (dice.one_in(8)) posting.value.resize(somewhere());
      must(backend_of(field.core).lock()->board().post(posting.kind, posting.id, posting.value));
    }
    for (const double step : {0.5, 400.0}) {
      field.clock += step;
      const Status status = field.air.update();
      CHECK((status || status.is(ErrorCode::bad_message)));
      must(field.core.update(step));
      const Transmission through = field.through({-50, 0, 1}, {50, 0, 900});
      CHECK((through.transmittance >= 0 && through.transmittance <= 1 && through.radiance >= 0));
      CHECK(field.condition().wetness <= 1);
    }
  }
  CHECK(warnings > 0);
}

}  // namespace
}  // namespace dtc::test
