// The models of light and haze.

#include "services/environment/daylight.hpp"
#include "services/environment/haze.hpp"
#include "services/environment/models.hpp"

namespace dtc::environment {
namespace {

class Haze {
 public:
  using Make = std::shared_ptr<const Medium> (*)(double fidelity);
  Haze(Outdoors& outdoors, Make make) : outdoors_(outdoors), make_(make) {}

  void initialize(const ModelEvent& /*event*/) { set_medium(1); }
  void set_fidelity(const ModelEvent& event) { set_medium(event.value); }
  void clear(const ModelEvent& /*event*/) {
    if (outdoors_.haze() == medium_.get()) outdoors_.set_haze(nullptr);
  }

 private:
  void set_medium(double fidelity) {
    medium_ = make_(fidelity);
    outdoors_.set_haze(medium_);
  }

  Outdoors& outdoors_;
  Make make_;
  std::shared_ptr<const Medium> medium_;
};

// A medium reads the database as it is asked, so its model depends on nothing.
EnvironmentModel haze_model(Outdoors& outdoors, std::string name, Haze::Make make) {
  using enum ModelEventKind;
  const auto haze = std::make_shared<Haze>(outdoors, make);
  return {.name = std::move(name),
          .handlers = {on(initialize, haze, &Haze::initialize), on(set_fidelity, haze, &Haze::set_fidelity),
                       on(clear, haze, &Haze::clear)},
          .role = "haze"};
}

}  // namespace

EnvironmentModel illumination_model(Outdoors& outdoors) {
  const auto lit_under = std::make_shared<Weather>();
  const auto light = [&outdoors, lit_under](const ModelEvent& event) -> Status {
    // The origin may be outside the region of interest, so an update looks at its weather too.
    if (event.kind == ModelEventKind::update && *lit_under == outdoors.weather_at_origin()) return {};
    *lit_under = outdoors.weather_at_origin();
    const Result<Sky> sky = sky_at(outdoors.settings().geo_origin, outdoors.time(), *lit_under);
    if (sky) outdoors.set_sky(*sky);
    return sky.status();
  };
  return {
      .name = "illumination",
      .handlers = {{ModelEventKind::rerun, HandleEvent(light)}, {ModelEventKind::update, HandleEvent(light)}},
      .dependencies = mask_of(Datum::time) | daylight_data,
      .role = "illumination"};
}

EnvironmentModel beer_haze_model(Outdoors& outdoors) {
  return haze_model(outdoors, "beer-haze", beer_haze);
}

EnvironmentModel band_haze_model(Outdoors& outdoors) {
  return haze_model(outdoors, "band-haze", band_haze);
}

}  // namespace dtc::environment
