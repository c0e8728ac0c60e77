// Runs the bundle of python/script in QuickJS. Numbers, texts, bytes, lists and dicts cross as copies, and so do arrays
// of doubles from Python; any other Python object crosses as a reference that JavaScript can only hand back.
#include "interpreter.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>
#include <quickjs.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <exception>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

namespace pendula::python {
namespace {

namespace nb = nanobind;

/// Owns a value. An exception of JavaScript is no value, and is thrown.
class Value {
 public:
  Value(JSContext* context, JSValue value) : context_(context), value_(value) {
    if (JS_IsException(value) != 0) throw std::runtime_error(textOf(Value(context, JS_GetException(context))));
  }
  ~Value() { JS_FreeValue(context_, value_); }
  Value(const Value&) = delete;
  Value& operator=(const Value&) = delete;

  [[nodiscard]] JSValue get() const { return value_; }
  [[nodiscard]] JSValue copy() const { return JS_DupValue(context_, value_); }
  Value operator[](const char* key) const { return {context_, JS_GetPropertyStr(context_, value_, key)}; }

  static std::string textOf(const Value& value) {
    std::size_t length = 0;
    const char* characters = JS_ToCStringLen(value.context_, &length, value.value_);
    if (characters == nullptr) throw std::bad_alloc();
    std::string text(characters, length);
    JS_FreeCString(value.context_, characters);
    return text;
  }

 private:
  JSContext* context_;
  JSValue value_;
};

/// It belongs to the thread that made it, and must be thrown away once a call has raised.
class Interpreter {
 public:
  /// The script sees `host` as a global function of that name.
  Interpreter(const std::string& source, nb::callable host)
      : host_(std::move(host)),
        runtime_(JS_NewRuntime(), JS_FreeRuntime),
        owner_(JS_NewContext(runtime_.get()), JS_FreeContext) {
    JS_SetRuntimeOpaque(runtime_.get(), this);
    JS_SetInterruptHandler(runtime_.get(), isInterrupted, this);
    const JSClassDef reference{"Reference", release};
    JS_NewClass(runtime_.get(), referenceClass(), &reference);
    JS_SetPropertyStr(context(), global().get(), "host", JS_NewCFunction(context(), callHost, "host", 0));
    guarded([&] {
      own(JS_Eval(context(), source.c_str(), source.size(), "script.js", JS_EVAL_TYPE_GLOBAL));
      return nb::none();
    });
  }

  /// Calls a global function that gives a promise, and waits for its value.
  nb::object call(const std::string& name, const nb::args& arguments) {
    return guarded([&] {
      const Value list = toScript(arguments);
      const Value function = global()[name.c_str()];
      std::array values{JS_UNDEFINED, list.get()};
      const Value promise = own(JS_Call(context(), function["apply"].get(), function.get(), 2, values.data()));
      JSContext* ignored = nullptr;
      while (JS_ExecutePendingJob(runtime_.get(), &ignored) > 0) {
      }
      const Value result = own(JS_PromiseResult(context(), promise.get()));
      if (JS_PromiseState(context(), promise.get()) != JS_PROMISE_FULFILLED)
        throw std::runtime_error(Value::textOf(result));
      return toPython(result);
    });
  }

 private:
  [[nodiscard]] JSContext* context() const { return owner_.get(); }
  Value own(JSValue value) const { return {context(), value}; }  // NOLINT(modernize-use-nodiscard)
  [[nodiscard]] Value global() const { return own(JS_GetGlobalObject(context())); }

  /// An error of Python's, such as KeyboardInterrupt, comes before whatever the script made of it.
  template <class Action>
  nb::object guarded(Action action) {
    JS_UpdateStackTop(runtime_.get());
    try {
      nb::object result = action();
      if (!hostError_) return result;
    } catch (const std::runtime_error&) {
      if (!hostError_) throw;
    }
    std::rethrow_exception(std::exchange(hostError_, nullptr));
  }

  static JSClassID referenceClass() {
    static JSClassID id = 0;
    return JS_NewClassID(&id);
  }

  static void release(JSRuntime* /*runtime*/, JSValue reference) {
    nb::handle(static_cast<PyObject*>(JS_GetOpaque(reference, referenceClass()))).dec_ref();
  }

  static int isInterrupted(JSRuntime* /*runtime*/, void* opaque) {
    std::exception_ptr& error = static_cast<Interpreter*>(opaque)->hostError_;
    if (!error && PyErr_CheckSignals() != 0) error = std::make_exception_ptr(nb::python_error());
    return error ? 1 : 0;
  }

  static JSValue callHost(JSContext* context, JSValue /*self*/, int count, JSValue* values) {
    auto& self = *static_cast<Interpreter*>(JS_GetRuntimeOpaque(JS_GetRuntime(context)));
    try {
      if (self.hostError_) std::rethrow_exception(self.hostError_);
      nb::list arguments;
      for (int i = 0; i < count; ++i) arguments.append(self.toPython(self.own(JS_DupValue(context, values[i]))));
      return self.toScript(self.host_(*arguments)).copy();
    } catch (...) {
      self.hostError_ = std::current_exception();
      return JS_ThrowInternalError(context, "the host has failed");
    }
  }

  Value typedArray(const void* data, std::size_t bytes, JSTypedArrayEnum type) const {
    const Value buffer = own(JS_NewArrayBufferCopy(context(), static_cast<const std::uint8_t*>(data), bytes));
    std::array arguments{buffer.get(), JS_UNDEFINED, JS_UNDEFINED};
    return own(JS_NewTypedArray(context(), 3, arguments.data(), type));
  }

  [[nodiscard]] Value toScript(nb::handle given) const {
    if (given.is_none()) return own(JS_UNDEFINED);
    if (nb::isinstance<nb::bool_>(given)) return own(JS_NewBool(context(), static_cast<int>(nb::cast<bool>(given))));
    if (nb::isinstance<nb::float_>(given) || nb::isinstance<nb::int_>(given))
      return own(JS_NewFloat64(context(), nb::cast<double>(given)));
    if (nb::isinstance<nb::str>(given)) {
      const auto text = nb::cast<std::string>(given);
      return own(JS_NewStringLen(context(), text.data(), text.size()));
    }
    if (nb::isinstance<nb::bytes>(given)) {
      const auto bytes = nb::borrow<nb::bytes>(given);
      return typedArray(bytes.data(), bytes.size(), JS_TYPED_ARRAY_UINT8);
    }
    if (nb::isinstance<nb::list>(given) || nb::isinstance<nb::tuple>(given)) {
      const Value list = own(JS_NewArray(context()));
      std::uint32_t index = 0;
      for (const nb::handle item : given) JS_SetPropertyUint32(context(), list.get(), index++, toScript(item).copy());
      return own(list.copy());
    }
    if (nb::isinstance<nb::dict>(given)) {
      const Value object = own(JS_NewObject(context()));
      for (const auto [key, item] : nb::borrow<nb::dict>(given))
        JS_DefinePropertyValueStr(context(), object.get(), nb::str(key).c_str(), toScript(item).copy(), JS_PROP_C_W_E);
      return own(object.copy());
    }
    if (nb::ndarray<const double, nb::c_contig> array; nb::ndarray_check(given) && nb::try_cast(given, array))
      return typedArray(array.data(), array.nbytes(), JS_TYPED_ARRAY_FLOAT64);
    const Value reference = own(JS_NewObjectClass(context(), static_cast<int>(referenceClass())));
    JS_SetOpaque(reference.get(), given.inc_ref().ptr());
    return own(reference.copy());
  }

  [[nodiscard]] nb::object toPython(const Value& given) const {
    const JSValue value = given.get();
    if (JS_IsBool(value) != 0) return nb::bool_(JS_ToBool(context(), value) != 0);
    if (JS_IsNumber(value) != 0) {
      double number = 0;
      JS_ToFloat64(context(), &number, value);
      const bool isWhole = std::abs(number) < 0x1p53 && number == std::trunc(number);
      return isWhole ? nb::cast(static_cast<std::int64_t>(number)) : nb::cast(number);
    }
    if (JS_IsString(value) != 0) {
      const std::string text = Value::textOf(given);
      return nb::steal(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
    }
    if (JS_IsObject(value) == 0) return nb::none();
    if (void* object = JS_GetOpaque(value, referenceClass())) return nb::borrow(static_cast<PyObject*>(object));
    if (JS_IsArray(context(), value) > 0) return toList(given);
    if (JS_IsInstanceOf(context(), value, global()["Uint8Array"].get()) > 0) {
      std::size_t offset = 0, length = 0, width = 0, size = 0;
      const Value buffer = own(JS_GetTypedArrayBuffer(context(), value, &offset, &length, &width));
      return nb::bytes(JS_GetArrayBuffer(context(), &size, buffer.get()) + offset, length);
    }
    std::array arguments{value};
    const Value entries =
        own(JS_Call(context(), global()["Object"]["entries"].get(), JS_UNDEFINED, 1, arguments.data()));
    return nb::handle(reinterpret_cast<PyObject*>(&PyDict_Type))(toList(entries));
  }

  [[nodiscard]] nb::list toList(const Value& array) const {
    std::uint32_t length = 0;
    JS_ToUint32(context(), &length, array["length"].get());
    nb::list list;
    for (std::uint32_t i = 0; i < length; ++i)
      list.append(toPython(own(JS_GetPropertyUint32(context(), array.get(), i))));
    return list;
  }

  nb::callable host_;
  std::exception_ptr hostError_;
  std::unique_ptr<JSRuntime, void (*)(JSRuntime*)> runtime_;
  std::unique_ptr<JSContext, void (*)(JSContext*)> owner_;
};

}  // namespace

void bindInterpreter(nb::module_& module) {
  nb::class_<Interpreter>(module, "Interpreter")
      .def(nb::init<const std::string&, nb::callable>())
      .def("call", &Interpreter::call);
}

}  // namespace pendula::python
