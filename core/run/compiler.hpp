#pragma once

#include <memory>
#include <string>
#include <vector>

#include "dynamics/deriver.hpp"
#include "scenario/reader.hpp"

namespace pendula {

/// A scenario with its equations of motion, both with the params as inputs. Runs share it, and never change it.
struct CompiledScenario : Scenario {
  Equations equations;
  std::vector<Message> warnings;  ///< of reading
};

/// One part of loading, which is done in small pieces so that a host can pause between them.
class LoadTask {
 public:
  LoadTask() = default;
  LoadTask(const LoadTask&) = delete;
  LoadTask& operator=(const LoadTask&) = delete;
  virtual ~LoadTask() = default;

  /// Does a small piece of the work. False when none is left. Throws InputError.
  virtual bool step() = 0;
  /// The work so far; see Meter::work.
  [[nodiscard]] virtual std::int64_t work() const = 0;
  /// The place for an error that names none.
  [[nodiscard]] virtual const Json* likelyCause() const { return nullptr; }
};

/// The section that an error in the equations as a whole is most likely due to.
const Json* sectionOfEquations(const Scenario& scenario);
/// Where the entry was written that a name such as `rod[2].x` belongs to.
const Json& placeOfName(const Scenario& scenario, const std::string& name);

/// Reads a scenario's text and derives its equations. Mistakes in the text go to `diagnostics`.
class Compiler final : public LoadTask {
 public:
  Compiler(CompiledScenario& scenario, const LoadOptions& options, Diagnostics& diagnostics);

  bool step() override;
  [[nodiscard]] std::int64_t work() const override { return scenario_.scope.totalWork(); }
  [[nodiscard]] const Json* likelyCause() const override;

 private:
  CompiledScenario& scenario_;
  Diagnostics& diagnostics_;
  std::unique_ptr<Reader> reader_;
  std::unique_ptr<Deriver> deriver_;
};

/// Works out a compiled scenario's params and settings under other overrides.
class SetupReader final : public LoadTask {
 public:
  SetupReader(const Scenario& compiled, const LoadOptions& options);

  bool step() override { return reader_.step(); }
  [[nodiscard]] std::int64_t work() const override { return reader_.work(); }
  /// Null if there is something to say of the overrides, or if they change the groups: compiling again sees to both.
  [[nodiscard]] std::shared_ptr<const Setup> result() const;

 private:
  const Scenario& compiled_;
  Scenario scratch_;
  Diagnostics diagnostics_;
  Reader reader_;
};

}  // namespace pendula
