#include "dtc/local/client.hpp"

#include "services/base/random_number.hpp"

namespace dtc {
namespace {

constexpr std::size_t max_orders = 100'000;
constexpr std::size_t orders_per_note = 16;
constexpr double keep_alive = 0.5;  // s between the notes of a parked tool.
constexpr double patience = 5;      // s without an authority before the host is told.

}  // namespace

Client::Client(const NetworkSettings& settings, const Ground& ground, Modification& modification,
               Distribution& distribution)
    : Duties(modification),
      ground_(ground),
      distribution_(distribution),
      interval_(std::max(settings.send_interval, 0.05)),
      run_(random_number()) {
  modification.only_press();
}

Result<ModifierId> Client::add(const Shape& shape, Coupling coupling) {
  if (const auto* own = std::get_if<OwnShape>(&shape); own && own->soil_mass > 0) {
    return fail(ErrorCode::invalid_argument,
                {"where network.role is client, an OwnShape may hold no soil: add it on the authority"});
  }
  if (!cuts(shape)) return modification().add(shape, coupling);
  if (tools_.size() - removed_tools() >= max_client_tools)
    return fail(ErrorCode::limit_exceeded,
                {"a client holds at most ", max_client_tools, " blades and buckets"});
  Result<ModifierId> id = modification().add(shape, coupling);
  if (id) tools_[++last_tool_] = {*id, shape};
  return id;
}

Status Client::remove(ModifierId id) {
  if (Status status = modification().remove(id); !status) return status;
  const auto tool = std::ranges::find_if(tools_, [&](const auto& each) { return each.second.id == id; });
  if (tool == tools_.end()) return {};
  tool->second.id.reset();
  tool->second.path.finish();
  // The authority lets go of a tool that falls silent, so the oldest need no last word.
  if (removed_tools() > max_client_tools)
    tools_.erase(std::ranges::find_if(tools_, [](const auto& each) { return !each.second.id; }));
  return {};
}

Status Client::order(const Order& order) {
  if (Status status = std::visit([](const auto& own) { return plan_for(own).status(); }, order); !status)
    return status;
  if (orders_.size() >= max_orders)
    return fail(ErrorCode::limit_exceeded,
                {max_orders, " explosions and earthworks are waiting for an authority"});
  orders_.push_back(order);
  return {};
}

void Client::before_step(double step, FirstError& errors) {
  for (const Note& note : distribution_.take_notes()) {
    if (note.writer != distribution_.authority()) continue;
    const Result<AuthorityNote> answer = decode_authority_note(note.bytes, ground_.soils().all().size());
    if (!answer) errors.warn("a note from the authority is dropped: " + answer.error().message);
    if (!answer || answer->run != run_) continue;
    for (; orders_taken_ < answer->orders_taken && !orders_.empty(); ++orders_taken_) orders_.pop_front();
    if (answer->tool) take(*answer->tool);
  }
  if (distribution_.authority()) {
    joined_ = true;
    alone_ = 0;
  } else if (std::exchange(alone_, alone_ + step) < patience && alone_ >= patience) {
    forget_hauls();
    errors.warn(
        "network.role is client, but no authority is heard: blades and buckets move no soil, and explosions "
        "and "
        "earthworks wait");
  }
}

void Client::take(const ToolReceipt& receipt) {
  const auto found = tools_.find(receipt.number);
  if (found == tools_.end()) return;
  Digger& tool = found->second;
  // A receipt that was overtaken tells of an older pile.
  const bool fresh = tool.path.acknowledge(receipt.time);
  if (tool.id && fresh) *modification().find(*tool.id)->haul() = receipt.haul;
  if (!tool.id && receipt.removed) tools_.erase(found);
}

void Client::after_step(double step) {
  for (auto& [number, tool] : tools_) {
    if (tool.id) tool.path.record(modification().find(*tool.id)->last_pose(), step);
    tool.since_post += step;
  }
  since_post_ += step;
  if (since_post_ >= interval_ - 1e-7) flush();
}

void Client::flush() {
  since_post_ = 0;
  const std::optional<std::uint64_t> authority = distribution_.authority();
  if (!authority) return;
  const auto send = [&](const ClientNote& note) {
    distribution_.post_note(encode(note, distribution_.note_size()), *authority);
  };
  if (!orders_.empty()) {
    const auto count = static_cast<std::ptrdiff_t>(std::min(orders_.size(), orders_per_note));
    send({run_, {}, orders_taken_ + 1, {orders_.begin(), orders_.begin() + count}});
  }
  for (auto& [number, tool] : tools_) {
    if (tool.id && tool.path.acknowledged() && tool.since_post < keep_alive - 1e-9) continue;
    tool.since_post = 0;
    const std::deque<PathPoint>& points = tool.path.points();
    send({run_, ToolPath{number, tool.shape, {points.begin(), points.end()}, !tool.id}});
  }
}

void Client::clear() {
  // On joining, a client hears of a reset that is older than its orders.
  if (!joined_) return;
  orders_taken_ += std::exchange(orders_, {}).size();
  std::erase_if(tools_, [](const auto& each) { return !each.second.id; });
  for (auto& [number, tool] : tools_) tool.path.restart();
  forget_hauls();
}

void Client::forget_hauls() {
  for (const auto& [number, tool] : tools_) {
    if (tool.id) *modification().find(*tool.id)->haul() = {};
  }
}

std::size_t Client::removed_tools() const {
  return std::ranges::count_if(tools_, [](const auto& each) { return !each.second.id; });
}

}  // namespace dtc
