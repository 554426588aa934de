#include "dtc/local/authority.hpp"

namespace dtc {
namespace {

constexpr double order_rate = 50;    // A second, from one client,
constexpr double order_burst = 100;  // after so many at once.
constexpr std::size_t max_ledgers = 4 * max_peers;
constexpr std::size_t max_proxies = 1024;
constexpr std::size_t max_remembered_tools = 4 * max_client_tools;
constexpr double memory_time = 60;  // s for which a tool is remembered after its last note.

/// Makes room in a map whose values say when they were last heard of.
void forget_oldest(auto& map, const auto& may_go) {
  const auto oldest = std::ranges::min_element(
      map, {}, [&](const auto& each) { return may_go(each.second) ? each.second.heard : infinity; });
  map.erase(oldest);
}

}  // namespace

Authority::Authority(const NetworkSettings& settings, Ground& ground, Modification& modification,
                     Distribution& distribution)
    : Duties(modification),
      referee_(ground, distribution, settings.max_report_depth),
      distribution_(distribution),
      silence_(5 + 2 * settings.send_interval) {}

void Authority::before_step(double step, FirstError& errors) {
  referee_.judge(step, errors);
  now_ += step;
  for (const Note& each : distribution_.take_notes()) {
    if (each.role != NetworkRole::client) continue;
    const auto sound = [&](const Status& status) {
      if (!status)
        errors.warn("a note from client " + std::to_string(each.writer) +
                    " is refused: " + status.error().message);
      return static_cast<bool>(status);
    };
    const Result<ClientNote> note = decode_client_note(each.bytes);
    if (!sound(note.status())) continue;
    const Run run{each.writer, note->run};
    AuthorityNote answer{note->run};
    if (!note->orders.empty()) {
      sound(take_orders(run, *note));
      answer.orders_taken = ledgers_[run].taken;
    }
    if (note->tool) {
      if (const Result<ToolReceipt> receipt = take_path(run, *note->tool); sound(receipt.status()))
        answer.tool = *receipt;
    }
    distribution_.post_note(encode(answer), each.writer);
  }
  for (auto& [run, tools] : tools_) {
    for (auto& [number, tool] : tools) follow(tool, step);
  }
  forget_the_silent();
}

Status Authority::take_orders(const Run& run, const ClientNote& note) {
  if (ledgers_.size() >= max_ledgers && !ledgers_.contains(run))
    forget_oldest(ledgers_, [](const Ledger& /*ledger*/) { return true; });
  Ledger& ledger = ledgers_[run];
  ledger.heard = now_;
  ledger.paid_until = std::max(ledger.paid_until, now_ - order_burst / order_rate);
  for (std::size_t i = 0; i < note.orders.size() && ledger.paid_until < now_; ++i) {
    if (note.first_order + i <= ledger.taken) continue;
    Status status =
        std::visit([&](const auto& order) { return modification().order_for_client(order); }, note.orders[i]);
    // What finds the queue full comes again. What makes no sense is acknowledged, or it would hold up the
    // rest.
    if (status.is(ErrorCode::limit_exceeded)) return status;
    ledger.taken = note.first_order + i;
    ledger.paid_until += 1 / order_rate;
    if (!status) return status;
  }
  return {};
}

Result<ToolReceipt> Authority::take_path(const Run& run, const ToolPath& path) {
  if (tools_.size() >= max_peers && !tools_.contains(run))
    return fail(ErrorCode::limit_exceeded, {"an authority digs for at most ", max_peers, " clients"});
  Diggers& tools = tools_[run];
  if (tools.size() >= max_remembered_tools && !tools.contains(path.number))
    forget_oldest(tools, [](const Digger& tool) { return !tool.proxy; });
  Digger& tool = tools[path.number];
  tool.heard = now_;
  if (!tool.removed && !path.points.empty()) {
    if (!tool.proxy) {
      if (Status status = add_proxy(tools, tool, path.shape); !status) return status.error();
    }
    tool.path.add(path.points);
  }
  tool.removed = tool.removed ||
                 (path.removed && (path.points.empty() || path.points.back().time <= tool.path.latest()));
  return ToolReceipt{path.number, tool.path.latest(), tool.removed,
                     tool.proxy ? *modification().find(*tool.proxy)->haul() : Haul{}};
}

Status Authority::add_proxy(const Diggers& others, Digger& tool, const Shape& shape) {
  const auto own =
      std::ranges::count_if(others, [](const auto& each) { return each.second.proxy.has_value(); });
  if (std::cmp_greater_equal(own, max_client_tools) || proxies_ >= max_proxies) {
    return fail(ErrorCode::limit_exceeded,
                {"an authority moves at most ", max_client_tools, " blades and buckets for a client, and ",
                 max_proxies, " in all"});
  }
  const Result<ProxyId> proxy = modification().add_proxy(shape);
  if (!proxy) return proxy.status();
  tool.proxy = *proxy;
  tool.path.restart();
  ++proxies_;
  return {};
}

void Authority::follow(Digger& tool, double step) {
  if (!tool.proxy) return;
  if (tool.path.arrived() && (tool.removed || now_ - tool.heard > silence_)) {
    release(tool);
  } else {
    modification().find(*tool.proxy)->set_pose(tool.path.advance(step));
  }
}

void Authority::release(Digger& tool) {
  if (!tool.proxy) return;
  modification().remove(*std::exchange(tool.proxy, std::nullopt));
  --proxies_;
}

void Authority::forget_the_silent() {
  for (auto& [run, tools] : tools_) {
    std::erase_if(tools, [&](const auto& each) {
      return !each.second.proxy && now_ - each.second.heard > memory_time;
    });
  }
  std::erase_if(tools_, [](const auto& each) { return each.second.empty(); });
}

void Authority::clear() {
  referee_.clear();
  for (auto& [run, tools] : tools_) {
    for (auto& [number, tool] : tools) release(tool);
  }
}

std::size_t Authority::pending_work() const {
  std::size_t count = referee_.waiting();
  for (const auto& [run, tools] : tools_) {
    for (const auto& [number, tool] : tools)
      count += tool.proxy && (tool.removed || !tool.path.arrived()) ? 1 : 0;
  }
  return count;
}

}  // namespace dtc
