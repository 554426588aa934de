#include "services/environment/effect_book.hpp"

#include "services/base/hash.hpp"
#include "services/base/text.hpp"
#include "services/environment/codec.hpp"
#include "services/environment/sources.hpp"

namespace dtc::environment {
namespace {

constexpr double entity_memory = 60;  // s

std::uint64_t key_of(std::string_view word, std::uint64_t one, std::uint64_t other = 0) {
  return Hasher().text(word).word(one).word(other).value() | 1U;
}

}  // namespace

// It goes round the keys, so that one rests for as long as it can. It adds one when a few in a row are taken,
// unless most are free.
std::uint64_t EffectBook::free_key(std::uint64_t writer) {
  const std::size_t count = own_keys_.size();
  const std::size_t tries = count > 2 * ids_.size() ? count : std::min<std::size_t>(count, 16);
  for (std::size_t tried = 0; tried < tries; ++tried) {
    next_key_ = (next_key_ + 1) % count;
    const std::uint64_t key = own_keys_[next_key_];
    if (!ids_.contains(key)) return key;
  }
  while (ids_.contains(own_keys_.emplace_back(key_of("slot", writer, own_keys_.size())))) {
  }
  return own_keys_.back();
}

Result<EffectId> EffectBook::release(Noticeboard& board, Effect effect, Postbag& postbag) {
  if (const Status status = validate(effect); !status) return status.error();
  const auto old = effects_.find(effect.id);
  if (old == effects_.end() && effects_.size() >= max_effects)
    return fail(ErrorCode::limit_exceeded, {"at most ", max_effects, " effects may be under way"});
  std::uint64_t key = old != effects_.end() ? old->second.key : 0;
  if (effect.id == 0) {
    effect.id =
        Hasher().word(board.writer()).number(effect.start).word(++released_).value() | first_made_effect;
    if (effect.shared) key = free_key(board.writer());
  }
  if (key == 0 && effect.shared) key = key_of("effect", effect.id);
  effect.is_ours = true;
  if (const Status status = publish(board, effect, key, postbag); !status) return status.error();
  return effect.id;
}

Status EffectBook::stop(Noticeboard& board, EffectId id, double clock, Postbag& postbag) {
  const auto found = effects_.find(id);
  if (found == effects_.end())
    return fail(ErrorCode::stale_id, {"effect ", id, " has ended, or was never released"});
  Effect effect = found->second.effect;
  effect.stop = std::clamp(clock, effect.start, effect.stop);
  effect.is_ours = true;
  return publish(board, effect, found->second.key, postbag);
}

Status EffectBook::publish(Noticeboard& board, const Effect& effect, std::uint64_t key, Postbag& postbag) {
  if (effect.shared) return board.post(PostingKind::effect, key, encode(effect));
  hold(effect, key, postbag);
  return {};
}

Status EffectBook::report(Noticeboard& board, std::span<const EntityReport> entities, double clock,
                          double interval, Postbag& postbag) {
  if (Status status = check_batch(entities.size()); !status) return status;
  std::size_t count = entities_.size();
  for (const EntityReport& entity : entities) {
    if (Status status = validate(entity); !status) return status;
    if (!entities_.contains(entity.id) && ++count > max_entities)
      return fail(ErrorCode::limit_exceeded,
                  {"at most ", max_entities, " entities may be reported in a minute"});
  }
  for (const EntityReport& entity : entities) {
    const auto last = entities_.find(entity.id);
    const bool is_known = last != entities_.end();
    if (entity.velocity == Vec2{} && (!is_known || last->second.report.velocity == Vec2{})) continue;
    // Frames that add up to the interval may fall short of it by rounding.
    if (is_known && std::abs(clock - last->second.clock) < interval - 1e-4) continue;
    const TimedEntity timed{entity, clock};
    if (!entity.shared) {
      hold(timed, postbag);
    } else if (Status status = board.post(PostingKind::effect, key_of("entity", entity.id), encode(timed));
               !status) {
      return status;
    }
  }
  return {};
}

Status EffectBook::take(const Posting& posting, bool is_ours, double clock, Postbag& postbag) {
  Result<ModelMessage> message = posting.value.empty() ? ModelMessage{} : decode_effect(posting.value);
  if (!message) return message.status();
  if (const auto* entity = std::get_if<TimedEntity>(&*message)) {
    if (std::abs(clock - entity->clock) < entity_memory && entities_.size() < 2 * max_entities)
      hold(*entity, postbag);
    return {};
  }
  Effect* effect = std::get_if<Effect>(&*message);
  const auto old = ids_.find(posting.id);
  if (old != ids_.end() && (effect == nullptr || effect->id != old->second)) {
    // Its writer had seen it end, unless a snapshot has been restored.
    Held& held = effects_.at(old->second);
    held.key = 0;
    if (end_of(held.effect) > clock && (effect == nullptr || effect->start < held.effect.start)) {
      effects_.erase(old->second);
      postbag.is_void = true;
    }
    ids_.erase(old);
  }
  if (effect == nullptr) return {};
  effect->is_ours = is_ours;
  const bool has_room = effects_.size() < 2 * max_effects;
  if (effects_.contains(effect->id) || (end_of(*effect) > clock && has_room))
    hold(*effect, posting.id, postbag);
  return {};
}

void EffectBook::hold(const Effect& effect, std::uint64_t key, Postbag& postbag) {
  Held& held = effects_[effect.id];
  ids_.erase(held.key);
  held = {effect, key};
  if (key != 0) ids_[key] = effect.id;
  first_end_ = std::min(first_end_, end_of(effect));
  postbag.messages.emplace_back(effect);
}

void EffectBook::hold(const TimedEntity& entity, Postbag& postbag) {
  entities_[entity.report.id] = entity;
  postbag.messages.emplace_back(entity);
}

void EffectBook::forget_ended(double clock) {
  if (std::abs(clock - last_sweep_) > entity_memory / 4) {
    last_sweep_ = clock;
    std::erase_if(entities_,
                  [&](const auto& each) { return std::abs(clock - each.second.clock) > entity_memory; });
  }
  if (clock < first_end_) return;
  first_end_ = infinity;
  std::erase_if(effects_, [&](const auto& each) {
    const double end = end_of(each.second.effect);
    if (end > clock) first_end_ = std::min(first_end_, end);
    if (end <= clock) ids_.erase(each.second.key);
    return end <= clock;
  });
}

void EffectBook::forget_all() {
  effects_.clear();
  ids_.clear();
  entities_.clear();
}

std::vector<Effect> EffectBook::effects() const {
  std::vector<Effect> all;
  all.reserve(effects_.size());
  for (const auto& [id, held] : effects_) all.push_back(held.effect);
  return all;
}

std::vector<TimedEntity> EffectBook::entities() const {
  std::vector<TimedEntity> all;
  all.reserve(entities_.size());
  for (const auto& [id, entity] : entities_) all.push_back(entity);
  return all;
}

}  // namespace dtc::environment
