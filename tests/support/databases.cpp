#include "tests/support/databases.hpp"

#include "tests/support/facets.hpp"

namespace dtc::test {
namespace {

Vertex between(const Vertex& a, const Vertex& b, double share = 0.5) {
  return {a.position * (1 - share) + b.position * share, a.uv * (1 - share) + b.uv * share};
}

using Pieces = std::vector<Triangle>;

Pieces fan(const Triangle& triangle, const Vertex& hub) {
  const auto& [a, b, c] = triangle.vertices;
  return {{0, {a, b, hub}}, {0, {b, c, hub}}, {0, {c, a, hub}}};
}

Pieces quartered(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  const Vertex ab = between(a, b);
  const Vertex bc = between(b, c);
  const Vertex ca = between(c, a);
  return {{0, {a, ab, ca}}, {0, {ab, b, bc}}, {0, {ca, bc, c}}, {0, {ab, bc, ca}}};
}

Pieces with_sliver(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return fan(triangle, between(between(a, b), c, 1e-4 / plan_width(triangle)));
}

Pieces with_cap(const Triangle& triangle) {
  return fan(triangle, between(triangle.vertices[0], triangle.vertices[1]));
}

Pieces doubled(const Triangle& triangle) {
  return {triangle, triangle};
}

Pieces hole(const Triangle& /*triangle*/) {
  return {};
}

Pieces walled_hole(const Triangle& triangle) {
  return wall(triangle.vertices[0].position, triangle.vertices[1].position, -2);
}

Pieces retextured(const Triangle& triangle) {
  Triangle other = triangle;
  for (Vertex& vertex : other.vertices) vertex.uv = left_of(vertex.uv) + Vec2{3, 0.5};
  return {other};
}

Pieces overlaid(const Triangle& triangle) {
  Triangle overlay = triangle;
  for (Vertex& vertex : overlay.vertices) {
    vertex = between(vertex, interpolated(triangle, plan_centre(triangle)), 0.3);
    vertex.position.z += 0.05;
  }
  return {triangle, overlay};
}

struct Flaw {
  const char* name;
  Pieces (*apply)(const Triangle&);
};

/// Draws the database's traits, and describes them.
class Traits {
 public:
  Traits(Dice& dice, std::string& description) : dice_(dice), description_(description) {}

  bool has(const char* name, bool possible = true) {
    const bool chosen = dice_.one_in(3) && possible;
    if (chosen) description_ += std::string(", ") + name;
    return chosen;
  }

 private:
  Dice& dice_;
  std::string& description_;
};

void add_ground(Database& database, Dice& dice, const Pieces& ground, const std::vector<Flaw>& flaws) {
  for (Triangle triangle : ground) {
    std::ranges::rotate(triangle.vertices, triangle.vertices.begin() + static_cast<int>(dice(0, 3)));
    if (dice.one_in(3)) std::swap(triangle.vertices[0], triangle.vertices[1]);
    const auto flaw = static_cast<std::size_t>(dice(0, ground.size() < 100 ? 8 : 16));
    database.add(flaw < flaws.size() ? flaws[flaw].apply(triangle) : Pieces{triangle});
  }
}

void for_each_position(Database& database, auto&& visit) {
  for (Triangle& triangle : database.triangles) {
    for (Vertex& vertex : triangle.vertices) visit(vertex.position);
  }
}

double as_float(double value) {
  // Through memory, so that no optimiser can drop the rounding.
  const volatile auto rounded = static_cast<float>(value);
  return rounded;
}

}  // namespace

void Database::add(const std::vector<Triangle>& more) {
  for (const Triangle& triangle : more) triangles.push_back({triangles.size(), triangle.vertices});
}

void Database::add_decks(const std::vector<Triangle>& more) {
  for (std::size_t i = 0; i < more.size(); ++i) decks.insert(triangles.size() + i);
  add(more);
}

double flat(double /*x*/, double /*y*/) {
  return 0;
}

double hills(double x, double y) {
  return 3 * std::sin(x / 7) * std::cos(y / 5);
}

Triangle facet(const Vec3& a, const Vec3& b, const Vec3& c) {
  return {0, {{{a, plan(a) * 0.1}, {b, plan(b) * 0.1}, {c, plan(c) * 0.1}}}};
}

std::vector<Triangle> wall(const Vec3& from, const Vec3& to, double height) {
  const Vec3 up{0, 0, height};
  return {facet(from, to, to + up), facet(from, to + up, from + up)};
}

void jitter(std::vector<Triangle>& triangles, Dice& dice, double most) {
  for (Triangle& triangle : triangles) {
    for (Vertex& vertex : triangle.vertices)
      vertex.position = vertex.position + Vec3{dice(-most, most), dice(-most, most), dice(-most, most)};
  }
}

RandomDatabase any_database(Dice& dice) {
  RandomDatabase database;
  const double step = dice.one_of({0.06, 0.37, 1, 1, 3.2, 3.2, 12.8, 30, 1e3, 5e5});
  const int squares = std::clamp(static_cast<int>(20 / step), 2, 20);
  database.reach = std::min(4.0, step * squares / 2);
  database.description = "squares of " + std::to_string(step) + " m";

  Traits traits(dice, database.description);
  const bool unwelded = traits.has("unwelded");
  const bool floats = traits.has("floats", !unwelded && step <= 30);
  database.loose = unwelded || floats;
  std::vector<Flaw> flaws;
  const auto allow = [&](const Flaw& flaw, bool possible = true) {
    const bool chosen = traits.has(flaw.name, possible);
    if (chosen) flaws.push_back(flaw);
    return chosen;
  };
  allow({"T-junctions", quartered});
  // Jitter would turn these over, or make walls of them.
  allow({"slivers", with_sliver}, !database.loose && step <= 30);
  allow({"caps", with_cap}, !database.loose);
  allow({"duplicates", doubled});
  allow({"texture seams", retextured});
  allow({"overlays", overlaid});
  const bool open_holes = allow({"holes", hole});
  const bool walled_holes = allow({"walled holes", walled_hole}, !open_holes);
  add_ground(database, dice, lattice(Vec2{step, step} * (-squares / 2.0), step, squares, squares, hills),
             flaws);

  const double size = database.reach / 2;
  const bool walls = traits.has("a wall");
  if (walls) database.add(wall({-size, 0.3 * size, -4}, {size, -0.4 * size, -4}, 9));
  // Over a hole, a deck would be the ground.
  const bool decks = traits.has("a deck", !open_holes && !walled_holes);
  if (decks) database.add_decks(lattice({-size, -size / 3}, size, 2, 1, [](double, double) { return 8; }));
  database.structures = walled_holes || walls || decks;

  if (floats) database.centre = {2000, -1500};
  if (traits.has("5,000 km away", !floats)) database.centre = {4e6, -3e6};
  const double turn = traits.has("square to the posts") ? 0 : dice(0, 1);
  const Vec2 shift = traits.has("centred on a post") ? Vec2{} : Vec2{dice(-0.3, 0.3), dice(-0.3, 0.3)};
  for_each_position(database, [&](Vec3& at) {
    at = with_z(database.centre + shift + plan(at) * std::cos(turn) + left_of(plan(at)) * std::sin(turn),
                at.z);
    if (floats) at = {as_float(at.x), as_float(at.y), as_float(at.z)};
  });
  if (unwelded) jitter(database.triangles, dice, 2e-4);
  return database;
}

}  // namespace dtc::test
