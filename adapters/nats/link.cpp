#include <dtc/nats/link.hpp>

#include "adapters/nats/loader.hpp"
#include "adapters/nats/messenger.hpp"
#include "adapters/nats/saver.hpp"
#include "services/base/first_error.hpp"
#include "services/base/text.hpp"

namespace dtc::nats {
namespace {

constexpr std::chrono::milliseconds glance{1};

}  // namespace

struct Link::State {
  State(Core& its_core, const LinkSettings& options, Layout its_layout, Connection its_connection)
      : core(its_core.borrow()),
        also_save(options.also_save),
        loads_per_poll(options.loads_per_poll),
        layout(std::move(its_layout)),
        connection(std::move(its_connection)),
        messenger(connection.get(), options.max_queue) {}

  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    if (attached) {
      (void)core.set_command(Send());
      (void)core.set_command(Receive());
      if (saver) (void)core.set_command(also_save);
    }
    const auto deadline = Time::now() + std::chrono::milliseconds(patience);
    while (!messenger.idle() && Time::now() < deadline) std::this_thread::sleep_for(glance);
    // This writes out the client's buffer, and ends the threads' waits for answers.
    natsConnection_Close(connection.get());
  }

  Status open_store(const LinkSettings& options, NetworkRole role) {
    Result<Bucket> opened = Bucket::open(connection.get(), layout.bucket(), layout.world(), options);
    if (!opened) return opened.error();
    bucket.emplace(*std::move(opened));
    // Only the core can tell whether the soils are its own.
    const std::string key = layout.key({});
    Result<Value> head = bucket->get(key);
    if (!head) return head.error();
    if (!head->data.empty()) {
      if (Status status = load({std::move(head->data), key}); !status) return status;
    }
    // Through the bucket, a client's ground would reach its authority unchecked.
    if (role != NetworkRole::client) saver.emplace(*bucket, layout, options.max_queue);
    loader.emplace(*bucket, key, options.max_queue);
    return {};
  }

  bool saves() const { return saver || also_save; }

  Status attach() {
    attached = true;
    return first_failure({core.set_command(Send(&State::send, this)),
                          core.set_command(Receive(&Messenger::receive, &messenger)),
                          saves() ? core.set_command(Save(&State::save, this)) : Status()});
  }

  Status set_interest(const Interest& interest) {
    const Result<Cover> cover = layout.cover(interest.region);
    if (!cover) return cover.error();
    if (Status status = core.set_interest({cover->region, interest.nearby}); !status) return status;
    messenger.listen(layout.subjects(core.statistics().writer, *cover));
    if (loader) loader->watch(Layout::keys(*cover));
    return {};
  }

  void send(std::span<const std::byte> message, const Address& address) {
    messenger.send(layout.subject(address), message);
  }

  Status save(const SaveBatch& batch) {
    if (Status status = also_save(batch); !status || !saver) return status;
    Status status = saver->take(batch);
    if (!status) ++refusals;
    return status;
  }

  Status load(const Parcel& entry) {
    const Status status = core.load(entry.data, also_save ? Loading::merge : Loading::resume);
    if (status) return {};
    return fail(status.error().code, {"cannot load ", entry.subject, " from the bucket ", bucket->name(),
                                      ": ", status.error().message});
  }

  Status poll() {
    FirstError errors;
    for (std::size_t i = 0; loader && i < loads_per_poll; ++i) {
      const std::optional<Parcel> entry = loader->take();
      if (!entry) break;
      if (errors.note(load(*entry))) ++loaded;
    }
    return errors.status();
  }

  /// Returns whether the core has given up all that it had to save.
  Result<bool> save_all() {
    if (!saves()) return true;
    if (saver && saver->full()) return false;
    const std::uint64_t before = refusals;
    const Status status = core.save();
    if (!status && refusals == before) return status.error();
    return static_cast<bool>(status);
  }

  Status sync(double timeout) {
    if (Status status = check_range("the timeout", timeout, 0, 1e6); !status) return status;
    const auto deadline = after(timeout);
    FirstError errors;
    errors.note(core.flush());
    while (true) {
      const std::uint64_t before = loaded;
      errors.note(poll());
      const Result<bool> saved = save_all();
      if (!saved) return saved.error();
      const Progress now = progress();
      if (*saved && now.unstored == 0 && !now.loading && messenger.idle()) return errors.status();
      if (Time::now() >= deadline) {
        return fail(ErrorCode::pending,
                    {"after ", timeout, " s, ", now.unstored, " entries wait to be stored",
                     now.loading ? ", and the region is still loading" : "", now.trouble.empty() ? "" : ": ",
                     now.trouble});
      }
      if (loaded == before) std::this_thread::sleep_for(glance);
    }
  }

  Progress progress() const {
    Progress now{.connected = messenger.connected(), .loaded = loaded, .dropped = messenger.dropped()};
    now.trouble = now.connected ? messenger.trouble() : "no NATS server answers";
    if (saver) {
      now.unstored = saver->unstored();
      now.written = saver->written();
      if (now.trouble.empty()) now.trouble = saver->trouble();
    }
    if (loader) {
      now.loading = loader->loading();
      if (now.trouble.empty()) now.trouble = loader->trouble();
    }
    return now;
  }

  Core core;  // Borrowed.
  Save also_save;
  std::size_t loads_per_poll;
  bool attached = false;
  std::uint64_t loaded = 0;
  std::uint64_t refusals = 0;  // Of batches, by a full queue.
  Layout layout;
  Connection connection;
  Messenger messenger;
  std::optional<Bucket> bucket;
  std::optional<Saver> saver;
  std::optional<Loader> loader;
};

Result<Link> Link::open(Core& core, const Settings& settings, const LinkSettings& options) {
  return guarded([&]() -> Result<Link> {
    Result<Layout> layout = Layout::create(settings, options.exercise);
    if (!layout) return layout.error();
    Status status = first_failure({validate(options), layout->cover(options.interest.region).status()});
    if (!status) return status.error();
    Result<Connection> connection = connect(options);
    if (!connection) return connection.error();

    auto state = std::make_unique<State>(core, options, *std::move(layout), *std::move(connection));
    if (options.store) status = state->open_store(options, settings.network.role);
    if (status) status = state->set_interest(options.interest);
    if (status) status = state->attach();
    if (!status) return status.error();
    return Link(std::move(state));
  });
}

Link::Link(std::unique_ptr<State> state) : state_(std::move(state)) {}
Link::Link(Link&& other) noexcept = default;
Link& Link::operator=(Link&& other) noexcept = default;
Link::~Link() = default;

Status Link::set_interest(const Interest& interest) {
  return guarded([&] { return state_->set_interest(interest); });
}

Status Link::poll() {
  return guarded([&] { return state_->poll(); });
}

Status Link::sync(double timeout) {
  return guarded([&] { return state_->sync(timeout); });
}

Progress Link::progress() const {
  return state_->progress();
}

}  // namespace dtc::nats
