#include "dtc/local/notes.hpp"

#include "proto/notes.pb.h"
#include "services/base/record_bytes.hpp"
#include "services/base/text.hpp"
#include "services/base/vector_math.hpp"
#include "services/ground/post.hpp"

namespace dtc {
namespace {

constexpr double turn_unit = 1e-5;
constexpr std::uint64_t max_order_number = std::uint64_t{1} << 62U;

Status parse_note(std::span<const std::byte> bytes, google::protobuf::MessageLite& message) {
  if (parse(bytes, message)) return {};
  return fail(ErrorCode::bad_message, {"it does not parse"});
}

void put(const PathPoint& point, wire::PathPoint& out) {
  out.set_time(point.time);
  out.set_idle(point.idle);
  if (point.idle) return;
  out.set_x(rounded(point.position.x / height_unit));
  out.set_y(rounded(point.position.y / height_unit));
  out.set_z(rounded(point.position.z / height_unit));
  const auto units = [](double part) { return static_cast<std::int32_t>(rounded(part / turn_unit)); };
  out.set_qw(units(point.orientation.w));
  out.set_qx(units(point.orientation.x));
  out.set_qy(units(point.orientation.y));
  out.set_qz(units(point.orientation.z));
}

Result<PathPoint> get(const wire::PathPoint& in) {
  if (in.idle()) return PathPoint{in.time()};
  const Vec3 position =
      Vec3{static_cast<double>(in.x()), static_cast<double>(in.y()), static_cast<double>(in.z())} *
      height_unit;
  if (length(position) > 1e11) return fail(ErrorCode::bad_message, {"a tool is beyond 1e11 m"});
  if (in.qw() == 0 && in.qx() == 0 && in.qy() == 0 && in.qz() == 0)
    return fail(ErrorCode::bad_message, {"a tool's orientation is zero"});
  const Quaternion turn{in.qw() * turn_unit, in.qx() * turn_unit, in.qy() * turn_unit, in.qz() * turn_unit};
  return PathPoint{in.time(), false, position, normalized(turn)};
}

void put(const ToolPath& tool, wire::ToolPath& out) {
  out.set_number(tool.number);
  out.set_removed(tool.removed);
  if (const auto* blade = std::get_if<Blade>(&tool.shape)) {
    out.set_width(blade->width);
    out.set_friction(blade->friction);
    out.set_height(blade->height);
    out.set_rake(blade->rake);
  } else if (const auto* bucket = std::get_if<Bucket>(&tool.shape)) {
    out.set_width(bucket->width);
    out.set_friction(bucket->friction);
    out.set_capacity(bucket->capacity);
  }
  for (const PathPoint& point : tool.points) put(point, *out.add_points());
}

Result<ToolPath> get(const wire::ToolPath& in) {
  ToolPath tool{in.number(), Blade{in.width(), in.height(), in.rake(), in.friction()}, {}, in.removed()};
  if (in.capacity() != 0) tool.shape = Bucket{in.width(), in.capacity(), in.friction()};
  for (const wire::PathPoint& each : in.points()) {
    const Result<PathPoint> point = get(each);
    if (!point) return point.error();
    tool.points.push_back(*point);
  }
  return tool;
}

struct OrderWriter {
  wire::Order& out;

  void begin(wire::Order::Kind kind, Vec2 from, Vec2 to) const {
    out.set_kind(kind);
    out.set_x(from.x);
    out.set_y(from.y);
    out.set_to_x(to.x);
    out.set_to_y(to.y);
  }
  void operator()(const Earthwork& earthwork) const { std::visit(*this, earthwork); }
  void operator()(const Explosion& explosion) const {
    begin(wire::Order::EXPLOSION, explosion.at, {});
    out.set_tnt(explosion.tnt);
    out.set_height(explosion.height);
    out.set_radius(explosion.crater.radius);
    out.set_depth(explosion.crater.depth);
  }
  void operator()(const Trench& trench) const {
    begin(wire::Order::TRENCH, trench.from, trench.to);
    out.set_width(trench.width);
    out.set_depth(trench.depth);
  }
  void operator()(const Berm& berm) const {
    begin(wire::Order::BERM, berm.from, berm.to);
    out.set_height(berm.height);
  }
  void operator()(const FightingPosition& position) const {
    begin(wire::Order::FIGHTING_POSITION, position.at, position.facing);
    out.set_length(position.length);
    out.set_width(position.width);
    out.set_depth(position.depth);
  }
  void operator()(const LevelledArea& area) const {
    begin(wire::Order::LEVELLED_AREA, area.from, area.to);
    out.set_width(area.width);
  }
};

Result<Order> get(const wire::Order& in) {
  const Vec2 from{in.x(), in.y()};
  const Vec2 to{in.to_x(), in.to_y()};
  switch (in.kind()) {
    case wire::Order::EXPLOSION:
      return Order{Explosion{from, in.tnt(), in.height(), {in.radius(), in.depth()}}};
    case wire::Order::TRENCH:
      return Order{Trench{from, to, in.width(), in.depth()}};
    case wire::Order::BERM:
      return Order{Berm{from, to, in.height()}};
    case wire::Order::FIGHTING_POSITION:
      return Order{FightingPosition{from, to, in.length(), in.width(), in.depth()}};
    case wire::Order::LEVELLED_AREA:
      return Order{LevelledArea{from, to, in.width()}};
    default:
      return fail(ErrorCode::bad_message, {"an order is of an unknown kind"});
  }
}

}  // namespace

std::vector<std::byte> encode(const ClientNote& note, std::size_t limit) {
  wire::ClientNote out;
  out.set_run(note.run);
  out.set_first_order(note.first_order);
  for (const Order& order : note.orders) std::visit(OrderWriter{*out.add_orders()}, order);
  if (note.tool) put(*note.tool, *out.mutable_tool());
  while (out.ByteSizeLong() > limit && out.orders_size() > 1) out.mutable_orders()->RemoveLast();
  while (out.ByteSizeLong() > limit && out.tool().points_size() > 1)
    out.mutable_tool()->mutable_points()->DeleteSubrange(0, 1);
  return bytes_of(out);
}

std::vector<std::byte> encode(const AuthorityNote& note) {
  wire::AuthorityNote out;
  out.set_run(note.run);
  out.set_orders_taken(note.orders_taken);
  if (note.tool) {
    wire::ToolReceipt& receipt = *out.mutable_tool();
    const Haul& haul = note.tool->haul;
    receipt.set_number(note.tool->number);
    receipt.set_time(note.tool->time);
    receipt.set_removed(note.tool->removed);
    receipt.set_kept(static_cast<float>(haul.kept));
    receipt.set_pushed(static_cast<float>(haul.pushed));
    receipt.set_pressure(static_cast<float>(haul.pressure));
    receipt.set_depth(static_cast<float>(haul.depth));
    receipt.set_material(haul.material);
    receipt.set_backwards(haul.backwards);
  }
  return bytes_of(out);
}

Result<ClientNote> decode_client_note(std::span<const std::byte> bytes) {
  wire::ClientNote in;
  if (Status status = parse_note(bytes, in); !status) return status.error();
  if (in.first_order() > max_order_number)
    return fail(ErrorCode::bad_message, {"an order's number is too high"});
  ClientNote note{in.run(), {}, in.first_order()};
  for (const wire::Order& each : in.orders()) {
    const Result<Order> order = get(each);
    if (!order) return order.error();
    note.orders.push_back(*order);
  }
  if (!in.has_tool()) return note;
  Result<ToolPath> tool = get(in.tool());
  if (!tool) return tool.error();
  note.tool = *std::move(tool);
  return note;
}

Result<AuthorityNote> decode_authority_note(std::span<const std::byte> bytes, std::size_t soil_count) {
  wire::AuthorityNote in;
  if (Status status = parse_note(bytes, in); !status) return status.error();
  if (!in.has_tool()) return AuthorityNote{in.run(), in.orders_taken()};
  const wire::ToolReceipt& tool = in.tool();
  const Status valid =
      first_failure({check_range("the soil in a bucket", tool.kept(), 0, 1e9),
                     check_range("the soil before a tool", tool.pushed(), 0, 1e9),
                     check_range("a pile's pressure", tool.pressure(), 0, 1e9),
                     check_range("a pile's depth", tool.depth(), 0, 1e4),
                     check_range("a pile's soil", tool.material(), 0, static_cast<double>(soil_count - 1))});
  if (!valid) return valid.error();
  const Haul haul{
      tool.kept(),     tool.pushed(), tool.pressure(), tool.depth(), static_cast<SoilId>(tool.material()),
      tool.backwards()};
  return AuthorityNote{in.run(), in.orders_taken(),
                       ToolReceipt{tool.number(), tool.time(), tool.removed(), haul}};
}

}  // namespace dtc
