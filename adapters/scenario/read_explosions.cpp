#include "adapters/scenario/read_parts.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_munitions = 256;
constexpr std::size_t max_detonations = 10'000;

/// Round figures that are typical of each class, and not those of any one weapon. Shells burst on contact,
/// and bombs after a delay that buries them.
std::vector<Munition> standard_munitions() {
  return {{"mortar-81mm", 1, 0},          {"mortar-120mm", 3, 0},       {"shell-105mm", 2.5, 0},
          {"shell-155mm", 8, 0},          {"shell-155mm-delay", 8, -1}, {"anti-tank-mine", 8, -0.1},
          {"cratering-charge", 20, -1.5}, {"bomb-250kg", 100, -1.5},    {"bomb-1000kg", 450, -3}};
}

}  // namespace

Munition read_munition(const Value& table, std::string_view base, const std::vector<Munition>& known) {
  Munition munition = named(table[base], "munition", known).value_or(Munition{});
  if (!table["tnt"].present() && !table[base].present())
    table["tnt"].refuse({"is missing; give it, or '", base, "'"});
  assign(munition.tnt, table["tnt"].number({0.001, max_charge}));
  assign(munition.height, table["height"].number({-100, 1000}));
  return munition;
}

std::vector<Munition> read_munitions(const Value& top) {
  std::vector<Munition> known = standard_munitions();
  for (const Value& table : top["munition"].list(0, max_munitions)) {
    Munition munition = read_munition(table, "like", known);
    assign(munition.name, table["name"].required().text());
    define(known, munition);
  }
  return known;
}

void read_explosions(const Value& top, const std::vector<Munition>& known, Cast& cast, Scenario& scenario) {
  for (const Value& table : top["explosion"].list(0, max_detonations)) {
    Detonation detonation{cast.role(table, "explosion"), cast.time(table), {cast.place(table["at"])}};
    const Munition munition = read_munition(table, "munition", known);
    if (table["tnt"].present() && table["munition"].present()) {
      table["tnt"].refuse({"and explosion.munition exclude each other"});
    }
    detonation.explosion.tnt = munition.tnt;
    detonation.explosion.height = munition.height;
    scenario.detonations.push_back(detonation);
  }
}

}  // namespace dtc::scenario
