#include "services/visualization/refiner.hpp"

#include "services/visualization/paging.hpp"

namespace dtc {
namespace {

/// Mail is taken in well before its turn, or the mesh would follow the cliff where the next cell's is
/// missing.
constexpr float mail_bias = 4;

}  // namespace

Box2 Refiner::area_around(const PostBox& posts) const {
  // Between posts the change is interpolated, so it differs up to the next ones.
  return padded(area_of(mesh_.grid(), padded(posts, 1)), resolution);
}

bool Refiner::is_swamped() const {
  constexpr std::size_t patience = 240;
  return unfinished_ > patience;
}

void Refiner::page(const Page& page, bool resident) {
  mesh_.supply.page(page.area, resident);
  const double peak = mesh_.field.peak() / height_unit;
  for (const CellIndex cell : forget_page(mesh_, shedder_, page)) {
    const PostBox* shown = shown_.find(cell);
    if (!shown) continue;
    Mail mail;
    for_each_tile(*shown, [&](TileIndex tile) {
      if (const ChangeField::Patch* patch = mesh_.field.tile(tile))
        mail.changed.push_back({posts_of(tile), static_cast<std::int32_t>(patch->peak), ceil_index(peak)});
    });
    backlog_.add(cell, std::move(mail));
  }
}

void Refiner::follow(const Mailbox::Collection& mail) {
  hidden_error_ = mail.hidden;
  for (const auto& [cell, each] : mail.cells) {
    if (each.hidden) {
      hidden_.insert(cell);
      left_cells_.push_back(cell);
    } else if (!each.changed.empty()) {
      hidden_.erase(cell);
    }
  }
  if (std::exchange(followed_, mail.followed) == mail.followed) return;
  std::erase_if(hidden_, [&](CellIndex cell) { return !contains(followed_, posts_of(mesh_.grid(), cell)); });
  left_cells_ = mesh_.store.loaded_cells();
  std::erase_if(left_cells_, [&](CellIndex cell) { return follows(cell); });
  std::ranges::sort(left_cells_);
}

void Refiner::look(const Budgets& budgets, std::optional<Vec2> eye) {
  const Sight before = assessor_.sight();
  const Sight sight(budgets, eye);
  assessor_.set_sight(sight);
  const bool retuned = sight.max_error() != before.max_error() || sight.growth() != before.growth();
  if (retuned) mesh_.workshop.faces.set_threshold(sight.max_error());
  const bool at_once = retuned || mail_first_;
  if (assessor_.is_reordering() && !at_once) {
    assessor_.reorder_more();
  } else if (retuned || assessor_.is_reordering() || sight.has_moved(ordered_from_, 10)) {
    ordered_from_ = eye;
    backlog_.forget_order();
    at_once ? assessor_.reorder() : assessor_.start_reordering();
    shedder_.next_epoch();
  }
  if (retuned) shown_.queue_all();
  shown_.look(sight, sight.growth() > 0 || budgets.max_triangles != unlimited);
}

void Refiner::keep_budgets(const Budgets& budgets) {
  const Budgets before = std::exchange(budgets_, budgets);
  mender_.set_budgets(budgets);
  if (budgets.max_triangles == before.max_triangles &&
      budgets.max_cell_triangles == before.max_cell_triangles)
    return;
  shedder_.set_ranking(budgets.max_triangles != unlimited || budgets.max_cell_triangles != unlimited);
  std::vector<CellIndex> crowded;
  for (const auto& [cell, triangles] : mesh_.triangles_by_cell()) {
    if (triangles > budgets.max_cell_triangles) crowded.push_back(cell);
  }
  if (!crowded.empty() || mesh_.triangles() > budgets.max_triangles) {
    while (!renewals_.empty() && mesh_.sound()) renew();
    assessor_.catch_up();
  }
  std::ranges::sort(crowded);
  for (const CellIndex cell : crowded) shedder_.cut_down(cell, budgets.max_cell_triangles);
  shedder_.cut_down(std::nullopt, budgets.max_triangles);
  assessor_.reorder();
  shedder_.next_epoch();
}

void Refiner::begin(Mailbox::Collection mail, const Budgets& budgets, std::optional<Vec2> eye,
                    bool may_be_cut_short) {
  mail_first_ = !may_be_cut_short;
  full_ = false;
  cells_taken_ = 0;
  follow(mail);
  look(budgets, eye);
  keep_budgets(budgets);
  if (unassessed_error_ == 0) assessor_.catch_up();  // What a repair or a paging has left dirty.
  assessor_.release(std::nullopt);
  failure_ = {};
  for (auto& [cell, each] : std::exchange(unread_, {})) backlog_.add(cell, std::move(each));
  for (auto& [cell, each] : mail.cells) backlog_.add(cell, std::move(each));
  const bool was_swamped = is_swamped();
  ++unfinished_;
  if (is_swamped() != was_swamped) backlog_.forget_order();
  backlog_.order(mesh_.grid(), assessor_, [&](CellIndex cell) { return is_swamped() && !follows(cell); });
}

bool Refiner::read(CellIndex cell, const ChangedPosts& changed) {
  Status copied =
      on_snow_ ? mesh_.field.copy_visible(ground_, changed.box) : mesh_.field.copy(ground_, changed.box);
  if (copied) return true;
  unread_[cell].add(changed);
  if (on_snow_) {
    mesh_.supply.refuse(cell, copied);
  } else {
    failure_ = std::move(copied);
  }
  return false;
}

bool Refiner::take_mail() {
  const CellIndex cell = backlog_.next();
  const bool followed = follows(cell);
  if (followed && !mesh_.store.load(cell)) {
    backlog_.pass_over();
    return false;
  }
  // One cell out for each that comes in, so that a view which never catches up stays bounded.
  if (!left_cells_.empty()) unload();
  const Mail mail = backlog_.take();
  double most = 0;
  PostBox posts;
  for (const ChangedPosts& changed : mail.changed) {
    if (followed) {
      if (!read(cell, changed)) continue;
    } else if (mesh_.field.tile(tile_of(changed.box.min))) {
      mesh_.field.clear(tile_of(changed.box.min));
    } else if (!shown_.find(cell)) {
      continue;
    }
    const bool shed = !followed || moved(changed) > budgets_.max_error / 2;
    renewals_.push_back({followed ? changed.box : posts_of(tile_of(changed.box.min)), shed});
    most = std::max(most, moved(changed));
    posts = joined(posts, changed.box);
  }
  if (!empty(posts)) {
    // The ground has moved that far, and so may the vertices have.
    const double before = std::max(mesh_.workshop.faces.largest_error(), mail_first_ ? 0 : unassessed_error_);
    unassessed_error_ = std::max({unassessed_error_, before + 2 * most, height_unit});
    if (!backlog_.holds(cell)) ++cells_taken_;
    shedder_.next_epoch();
    assessor_.release(cell);
    full_ = false;
    shown_.show(cell, posts);
    if (followed) mesh_.store.expect_triangles(cell, area_of(mesh_.grid(), posts));
  }
  if (mail.idle || !followed) shown_.queue(cell);
  return true;
}

void Refiner::renew() {
  mender_.renew(area_around(renewals_.back().posts), renewals_.back().shed);
  if (mesh_.sound()) renewals_.pop_back();  // A broken parent finds no faces.
}

void Refiner::review() {
  if (review_boxes_.empty()) {
    const CellIndex cell = shown_.take();
    // Once for them all: under a full budget, each epoch may exchange triangles all over the view.
    if (shown_.take_news()) shedder_.next_epoch();
    const PostBox posts = *shown_.find(cell);
    constexpr std::int32_t side = 2 * tile_side;
    for (std::int32_t y = posts.min.y; y <= posts.max.y; y += side) {
      for (std::int32_t x = posts.min.x; x <= posts.max.x; x += side)
        review_boxes_.push_back(common(posts, {{x, y}, {x + side - 1, y + side - 1}}));
    }
    if (!follows(cell) && !backlog_.holds(cell)) shown_.forget(cell);
  }
  mesh_.find(area_around(review_boxes_.back()), faces_);
  if (mesh_.sound()) review_boxes_.pop_back();
  for (FaceState* state : faces_) {
    assessor_.reconsider(*state);
    for (const std::uint32_t number : state->face) {
      if (MeshSite* site = state->parent->vertex(number).site) shedder_.queue(*site, true);
    }
  }
  assessor_.catch_up();
  full_ = false;
}

void Refiner::unload() {
  if (!follows(left_cells_.back())) mesh_.store.unload(left_cells_.back());
  left_cells_.pop_back();
}

bool Refiner::urgent() {
  const Assessor::Candidate* best = assessor_.best();
  return best && best->priority == Assessor::urgent && !full_;
}

Refiner::Step Refiner::refine() {
  const auto mail = [&] { return take_mail() ? Step::taken : Step::put_off; };
  if (mail_first_ && backlog_.has_next()) return mail();
  if (mail_first_ || !urgent()) {
    if (!renewals_.empty()) {
      renew();
      return Step::taken;
    }
    if (FaceState* dirty = mesh_.workshop.faces.next_dirty()) {
      assessor_.assess(*dirty);
      return Step::taken;
    }
    if (is_swamped() && ++turns_ % 2 == 0 && tidy()) return Step::taken;
  }
  const Assessor::Candidate* best = full_ ? nullptr : assessor_.best();
  if (backlog_.has_next() && (!best || mail_bias * backlog_.priority() >= best->priority)) return mail();
  if (!best) return Step::none;
  const Mender::Outcome outcome = mender_.mend();
  full_ = outcome == Mender::Outcome::full;
  return outcome == Mender::Outcome::progress ? Step::taken : Step::put_off;
}

bool Refiner::tidy() {
  if (shedder_.has_queue()) {
    const bool went = shedder_.shed_next();
    if (went) assessor_.release(std::nullopt);
    // Those that stayed have been ranked anew, and may give way now.
    if (went || !shedder_.has_queue()) full_ = false;
  } else if (!review_boxes_.empty() || shown_.has_queue()) {
    review();
  } else if (!left_cells_.empty()) {
    unload();
  } else if (assessor_.is_reordering()) {
    assessor_.reorder_more();
    full_ = false;
  } else {
    return false;
  }
  return true;
}

bool Refiner::step() {
  while (mesh_.sound()) {
    const Step step = refine();
    // That does not count as a step, or one waiting cell could use up every pick-up.
    if (step == Step::put_off) continue;
    if (step == Step::none && !tidy()) {
      unfinished_ = 0;
      return false;
    }
    if (renewals_.empty() && mesh_.workshop.faces.dirty().empty()) unassessed_error_ = 0;
    return true;
  }
  return false;
}

double Refiner::error() const {
  double waiting = backlog_.moved();
  for (const auto& [cell, mail] : unread_) {
    for (const ChangedPosts& posts : mail.changed) waiting = std::max(waiting, moved(posts));
  }
  return std::max(mesh_.workshop.faces.largest_error(), unassessed_error_) + waiting + hidden_error_;
}

}  // namespace dtc
