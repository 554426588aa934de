#include "adapters/scenario/read_parts.hpp"
#include "services/base/vector_math.hpp"

namespace dtc::scenario {
namespace {

constexpr std::size_t max_orders = 1000;  // Of each kind.
/// Under all orders together. Their posts and triangles all stay in memory.
constexpr double max_ordered_posts = 2'000'000;
/// Between an order's two places, in post spacings. The core's own limit would give no line.
constexpr double max_length = 15'000;

constexpr Range size{0.01, 1000};  // m
constexpr Range depth{0.001, 50};  // m

class OrderReader {
 public:
  OrderReader(Cast& cast, Scenario& scenario) : cast_(cast), scenario_(scenario) {}

  void trench(const Value& table) {
    auto trench = line<Trench>(table, "from", "to");
    assign(trench.width, table["width"].number(size));
    assign(trench.depth, table["depth"].number(depth));
    add(table, "trench", trench, length(trench.to - trench.from) * (trench.width + 3 * trench.depth));
  }

  void berm(const Value& table) {
    auto berm = line<Berm>(table, "from", "to");
    assign(berm.height, table["height"].number({0.01, 20}));
    add(table, "berm", berm, length(berm.to - berm.from) * 7 * berm.height);
  }

  void fighting_position(const Value& table) {
    auto position = line<FightingPosition>(table, "at", "facing");
    assign(position.length, table["length"].number(size));
    assign(position.width, table["width"].number(size));
    assign(position.depth, table["depth"].number(depth));
    add(table, "fighting position", position,
        (position.length + 6 * position.depth) * (position.width + 6 * position.depth));
  }

  void levelled_area(const Value& table) {
    auto area = line<LevelledArea>(table, "from", "to");
    assign(area.width, table["width"].number(size));
    add(table, "levelled area", area, length(area.to - area.from) * area.width);
  }

 private:
  /// Every earthwork starts with two places.
  template <class Work>
  Work line(const Value& table, std::string_view first, std::string_view second) const {
    const Vec2 from = cast_.place(table[first]);
    const Vec2 to = cast_.place(table[second]);
    if (length(to - from) < 0.01) table[second].refuse({"must be at least 0.01 m from '", first, "'"});
    if (const double limit = max_length * scenario_.grid.spacing; length(to - from) > limit) {
      table[second].refuse(
          {"is over ", limit, " m from '", first, "'; bring it nearer, or raise grid.spacing"});
    }
    return {from, to};
  }

  /// `area` is about the m2 that it covers, with its spoil.
  void add(const Value& table, const std::string& kind, const Earthwork& earthwork, double area) {
    scenario_.orders.push_back({cast_.role(table, kind), cast_.time(table), earthwork});
    area_ += area;
    if (const double limit = max_ordered_posts * square(scenario_.grid.spacing); area_ > limit) {
      table.refuse({"brings the area of the earthworks to about ", std::round(area_),
                    " m2, past the limit of ", std::round(limit), " m2; dig less, or raise grid.spacing"});
    }
  }

  Cast& cast_;
  Scenario& scenario_;
  double area_ = 0;  // m2
};

}  // namespace

void read_orders(const Value& top, Cast& cast, Scenario& scenario) {
  OrderReader reader(cast, scenario);
  // Of orders with one time, ground is levelled first, so that the others can be built on it.
  for (const Value& table : top["levelled_area"].list(0, max_orders)) reader.levelled_area(table);
  for (const Value& table : top["trench"].list(0, max_orders)) reader.trench(table);
  for (const Value& table : top["berm"].list(0, max_orders)) reader.berm(table);
  for (const Value& table : top["fighting_position"].list(0, max_orders)) reader.fighting_position(table);
}

}  // namespace dtc::scenario
