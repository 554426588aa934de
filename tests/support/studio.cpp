#include "tests/support/studio.hpp"

namespace dtc::test {
namespace {

/// Triangles that stretch from a change to distant vertices are checked this far beyond it.
constexpr std::int32_t margin_posts = 12;

bool normals_point_up(std::span<const MeshTriangle> pieces) {
  return std::ranges::all_of(pieces, [](const MeshTriangle& piece) {
    return std::ranges::all_of(piece.triangle.vertices, [](const Vertex& vertex) {
      return std::abs(length(vertex.normal) - 1) < 1e-6 && vertex.normal.z > 0;
    });
  });
}

}  // namespace

Studio::Studio(const Database& database, const ViewSettings& settings, const Grid& grid)
    : ground_(bare_ground(grid)),
      ig_(database.triangles, database.decks),
      view_(*ground_, settings, default_mesher()),
      budgets_(settings.budgets) {
  view_.set(supply());
  view_.set(apply());
  set_region(settings.region);
}

ApplyDelta Studio::apply() {
  return ApplyDelta([this](const Delta& delta) {
    if (const Status applied = ig_.apply()(delta); !applied) fault_ = applied.error().message;
    if (delta_error_) fault_ = "one pick-up gave two deltas";
    if (!normals_point_up(delta.added) || !normals_point_up(delta.modified))
      fault_ = "a normal is not of unit length, or points down";
    delta_error_ = delta.error;
  });
}

void Studio::edit(const Box2& area, const HeightFunction& change) {
  const PostBox posts = posts_around(ground_->grid(), area);
  edited_ = joined(edited_, posts);
  sculpt(*ground_, posts, change);
  wait(0);
}

void Studio::bowl(Vec2 centre, double radius, double depth) {
  edit(around(centre, radius), [=](double x, double y) {
    return -depth * std::max(1 - square(length(Vec2{x, y} - centre) / radius), 0.0);
  });
}

void Studio::restore() {
  sculpt(*ground_, edited_, flat);
  wait(0);
}

void Studio::wait(double seconds) {
  now_ += seconds;
  sure(view_.notify(ground_->publish(), now_));
}

void Studio::set_budgets(const Budgets& budgets) {
  budgets_ = budgets;
  view_.set_budgets(budgets);
}

void Studio::set_eye(Vec2 eye) {
  eye_ = eye;
  view_.set_eye(with_z(eye, 100));
}

void Studio::set_region(const Box2& region) {
  const Grid& grid = ground_->grid();
  const auto cell = [&](Vec2 at) { return posts_of(grid, cell_of(grid, posts_around(grid, {at, at}).min)); };
  followed_ = joined(cell(region.min), cell(region.max));
  view_.set_region(region);
  wait(0);
}

std::vector<Triangle> Studio::page_out(const Page& page) {
  sure(view_.page(page, false));
  return ig_.unload(page);
}

void Studio::page_in(const Page& page, const std::vector<Triangle>& triangles) {
  ig_.load(triangles);
  sure(view_.page(page, true));
  mending_ = true;
}

std::string Studio::faults(double reported_error) const {
  if (std::string found = ig_.faults(ground_->grid(), budgets_); !found.empty() && !mending_) return found;
  const double measured = error();
  if (reported_error + error_slack >= measured) return "";
  return "the error is " + std::to_string(measured) + ", but " + std::to_string(reported_error) +
         " is reported";
}

Result<PickUp> Studio::pick_up() {
  clock_ = 0;
  delta_error_.reset();
  Result<PickUp> done =
      view_.pick_up(Log([this](Severity /*severity*/, std::string_view text) { log_.emplace_back(text); }),
                    [this] { return clock_ += tick; });
  if (delta_error_ || (done && !done->unfinished && done->waiting == 0)) mending_ = false;
  if (fault_.empty() && (done || delta_error_))
    fault_ = faults(std::min(done ? done->error : infinity, delta_error_.value_or(infinity)));
  if (fault_.empty() && done && done->triangles != ig_.extra())
    fault_ = std::to_string(ig_.extra()) + " triangles are reported as " + std::to_string(done->triangles);
  if (!fault_.empty()) throw std::logic_error("after delta " + std::to_string(ig_.deltas()) + ": " + fault_);
  return done;
}

PickUp Studio::finish() {
  for (int i = 0; i < 20'000; ++i) {
    if (const PickUp done = sure(pick_up()); !done.unfinished) return done;
  }
  throw std::logic_error("the pick-ups never finish");
}

PickUp Studio::rest() {
  finish();
  wait(budgets_.idle_time + 0.1);
  return finish();
}

void Studio::for_each_error(const Box2& area, const std::function<void(Vec2, double)>& visit) const {
  if (empty(edited_)) return;
  const Grid& grid = ground_->grid();
  Ground::Reader reader(*ground_);
  ig_.sample(grid, common(padded(edited_, margin_posts), posts_around(grid, area)), [&](const Vec3& drawn) {
    visit(plan(drawn), std::abs(drawn.z - change_at(reader, grid, plan(drawn), followed_)));
  });
}

double Studio::error(const Box2& area) const {
  double worst = 0;
  for_each_error(area, [&](Vec2 /*at*/, double found) { worst = std::max(worst, found); });
  return worst;
}

double Studio::excess() const {
  double worst = 0;
  for_each_error(everywhere, [&](Vec2 at, double found) {
    const double distance = eye_ ? length(at - *eye_) : 0;
    const double over =
        found - std::max(budgets_.max_error, budgets_.error_per_distance * distance) - error_slack;
    if (over > worst && !ig_.seams().held(at)) worst = over;
  });
  return worst;
}

double Studio::steepest() const {
  Ground::Reader reader(*ground_);
  std::int32_t step = 0;
  for_each_post(padded(edited_, 1), [&](PostIndex post) {
    const std::int32_t here = reader(post).height;
    step = std::max({step, std::abs(reader({post.x + 1, post.y}).height - here),
                     std::abs(reader({post.x, post.y + 1}).height - here)});
  });
  return std::numbers::sqrt2 * step * height_unit / ground_->grid().spacing;
}

}  // namespace dtc::test
