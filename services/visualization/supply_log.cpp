#include "services/visualization/supply_log.hpp"

namespace dtc {

void SupplyLog::begin_pick_up(SupplyTriangles supply, double now, FirstError& errors) {
  supply_ = std::move(supply);
  now_ = now;
  errors_ = &errors;
  earlier_turns_ = waits_.last_turn();
}

void SupplyLog::end_pick_up(bool finished) {
  if (finished) waits_.forget_up_to(earlier_turns_);
  supply_ = {};
  errors_ = nullptr;
}

bool SupplyLog::ask(CellIndex cell, const Box2& area,
                    const std::function<Status(std::vector<Triangle>&)>& accept) {
  if (waits_.turn(cell) > earlier_turns_) return false;
  std::vector<Triangle> triangles;
  Status status = supply_(area, triangles);
  if (status) status = accept(triangles);
  errors_->note(waits_.note(cell, status, now_));
  return static_cast<bool>(status);
}

void SupplyLog::page(const Box2& area, bool resident) {
  std::vector<Box2> rest;
  const auto keep = [&](const Box2& box) {
    if (box.min.x < box.max.x && box.min.y < box.max.y) rest.push_back(box);
  };
  for (const Box2& box : paged_out_) {
    const double south = std::max(box.min.y, area.min.y);
    const double north = std::min(box.max.y, area.max.y);
    if (south >= north || box.max.x <= area.min.x || box.min.x >= area.max.x) {
      keep(box);
      continue;
    }
    keep({box.min, {box.max.x, south}});
    keep({{box.min.x, north}, box.max});
    keep({{box.min.x, south}, {area.min.x, north}});
    keep({{area.max.x, south}, {box.max.x, north}});
  }
  if (!resident) keep(area);
  paged_out_ = std::move(rest);
}

void SupplyLog::miss(CellIndex cell, const Box2& changed) {
  if (std::ranges::any_of(paged_out_, [&](const Box2& box) { return overlap(box, changed); })) return;
  errors_->note(in_cell(
      cell, {ErrorCode::no_ground,
             "the ground has changed here, but the 'supply triangles' command gave nothing; return pending() "
             "while triangles load, or say with page_out and page_in when the IG lacks and has them"}));
}

}  // namespace dtc
