#include "services/environment/cloud_field.hpp"
#include "tests/services/environment/open_air.hpp"
#include "tests/support/dice.hpp"

namespace dtc::test {
namespace {

using environment::CloudField;

double depth_above(const CloudField& field, const OpenAir& air, Vec2 at) {
  return field.depth(air, Band::visible, with_z(at, 0), with_z(at, 20'000));
}

/// Whether each of 60 by 60 rays, straight up from a square of 20 km, loses half of its light.
std::vector<bool> cast_rays(const CloudField& field, const OpenAir& air, Vec2 corner) {
  std::vector<bool> hits;
  for (double row = 0.5; row < 60; ++row) {
    for (double column = 0.5; column < 60; ++column) {
      hits.push_back(std::exp(-depth_above(field, air, corner + Vec2{column, row} * (20'000.0 / 60))) < 0.5);
    }
  }
  return hits;
}

double share_of(const std::vector<bool>& hits) {
  return static_cast<double>(std::ranges::count(hits, true)) / static_cast<double>(hits.size());
}

double agreement(const std::vector<bool>& one, std::vector<bool> other) {
  for (std::size_t i = 0; i < one.size(); ++i) other[i] = other[i] == one[i];
  return share_of(other);
}

TEST_CASE("clouds cover within 5 points of what was asked, for any layer, form, seed and place") {
  double worst = 0;
  for (const unsigned seed : chosen_seeds(30)) {
    Dice dice(seed);
    const CloudField field(seed, dice(0, 1));
    for (const double cover : {0.05, 0.25, 0.4, 0.5, 0.75, 0.9}) {
      const unsigned kind = seed % 6;
      Weather weather{.low_form = static_cast<CloudForm>(kind % 4)};
      (kind < 4 ? weather.low_cover : kind == 4 ? weather.middle_cover : weather.high_cover) = cover;
      const Vec2 corner = Vec2{dice(-1, 1), dice(-1, 1)} * dice.one_of({2e4, 1e6, 1e8});
      const double measured = share_of(cast_rays(field, OpenAir(weather), corner));
      INFO("seed ", seed);
      CHECK(measured == near(cover, 0.05));
      worst = std::max(worst, std::abs(measured - cover));
    }
  }
  MESSAGE("worst points: ", 100 * worst);
}

TEST_CASE("a clear sky has no cloud and an overcast no gap, each in its own cells") {
  OpenAir air({}, {});
  air.set(eastern_half, {.low_cover = 1});
  const CloudField field(0, 1);
  CHECK(share_of(cast_rays(field, air, {-20'000, 0})) == 0);
  CHECK(share_of(cast_rays(field, air, {0, 0})) == 1);
  CHECK(field.depth(air, Band::visible, {-9000, 0, 750}, {-10, 0, 750}) == 0);
  CHECK(field.depth(air, Band::visible, {-9000, 0, 750}, {1000, 0, 750}) > 10);
}

TEST_CASE("layers, seeds and distant places have unrelated patterns") {
  const OpenAir low({.low_cover = 0.5});
  const CloudField field(1, 1);
  const std::vector<bool> pattern = cast_rays(field, low, {});
  CHECK(agreement(pattern, cast_rays(CloudField(1, 0), low, {})) == 1);
  CHECK(agreement(pattern, cast_rays(CloudField(2, 1), low, {})) == near(0.5, 0.08));
  CHECK(agreement(pattern, cast_rays(field, OpenAir({.middle_cover = 0.5}), {})) == near(0.5, 0.08));
  for (double shift = 6000; shift < 1e9; shift *= 4) {
    CHECK(agreement(pattern, cast_rays(field, low, {shift, 0})) == near(0.5, 0.08));
  }
}

TEST_CASE("clouds move with the drift, and grow where they are as the cover does") {
  const CloudField field(3, 1);
  OpenAir air({.low_cover = 0.3});
  const std::vector<bool> before = cast_rays(field, air, {});
  CHECK(agreement(before, cast_rays(field, OpenAir({.low_cover = 0.4}), {})) == near(0.9, 0.03));
  air.drift = {7000, -300};
  CHECK(agreement(before, cast_rays(field, air, air.drift)) == 1);
}

TEST_CASE("the tallest clouds have LOWTRAN's water, from their base up") {
  struct Case {
    CloudForm form;
    double thickness;
    double most_water;
    double depth;  // The profile's trapezoids, times the extinction.
  };
  const CloudField field(0, 1);
  for (const Case& expected : {Case{CloudForm::cumulus, 2340, 1, 1.5935 * 130},
                               Case{CloudForm::stratocumulus, 1340, 0.15, 0.18 * 239},
                               Case{CloudForm::stratus, 670, 0.3, 0.15075 * 190},
                               Case{CloudForm::nimbostratus, 500, 0.65, 0.254 * 133}}) {
    OpenAir air({.low_cover = 1, .low_base = 400, .low_form = expected.form});
    air.ground_level = 100;
    Vec2 tallest;
    for (double x = 0; x < 1e6; x += 500) {
      if (depth_above(field, air, {x, 0}) > depth_above(field, air, tallest)) tallest = {x, 0};
    }
    CHECK(depth_above(field, air, tallest) == within_percent(expected.depth, 1.5));
    double most = 0;
    for (double z = 500; z < 3000; z += 2) most = std::max(most, field.water(air, with_z(tallest, z)));
    CHECK(most == within_percent(expected.most_water, 1));
    CHECK(field.water(air, with_z(tallest, 499)) == 0);
    CHECK(field.water(air, with_z(tallest, 501)) > 0);
    CHECK(field.water(air, with_z(tallest, 500 + 0.98 * expected.thickness)) > 0);
    CHECK(field.water(air, with_z(tallest, 501 + expected.thickness)) == 0);
    CHECK(field.depth(air, Band::far_ir, {0, 0, 499}, {50'000, 0, 0}) == 0);
  }
}

TEST_CASE("a slanted path's depth is the sum of the water on it, and nearer to that at full fidelity") {
  const OpenAir air({.high_cover = 0.6});
  const CloudField fine(5, 1);
  const CloudField coarse(5, 0);
  double total = 0;
  double fine_error = 0;
  double coarse_error = 0;
  for (const unsigned seed : chosen_seeds(30)) {
    Dice dice(seed);
    const Vec3 from{dice(-1e5, 1e5), dice(-1e5, 1e5), dice(7900, 8300)};
    const Vec3 way{dice(-4000, 4000), dice(-4000, 4000), dice.one_of({0, 300, 1500})};
    double sum = 0;
    for (double step = 0.5; step < 2000; ++step) sum += fine.water(air, from + way * (step / 2000));
    const double exact = sum * 0.080 * length(way) / 2000;
    total += exact;
    fine_error += std::abs(fine.depth(air, Band::visible, from, from + way) - exact);
    coarse_error += std::abs(coarse.depth(air, Band::visible, from, from + way) - exact);
  }
  CHECK(fine_error < 0.05 * total);
  CHECK(coarse_error > 2 * fine_error);
}

TEST_CASE("a path of no length, or very far away, has a depth") {
  const OpenAir air({.low_cover = 1});
  const CloudField field(0, 1);
  CHECK(field.depth(air, Band::visible, {0, 0, 750}, {0, 0, 750}) == 0);
  CHECK(depth_above(field, air, {1e300, -1e300}) > 1);
}

}  // namespace
}  // namespace dtc::test
