#include "frontend/lower/constant_texts.hpp"

#include <set>

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/PatternMatch.h>

namespace sluice::frontend {
namespace {

/// A null pointer among them stands for a value that is not known.
using Stored = std::set<const llvm::Value*>;

/// Each with a bound that it has been asked for.
using Merges = std::set<std::pair<const llvm::Value*, std::int64_t>>;

/// As far as constants and counters that only rise show. `least` is 0 or 1.
bool is_at_least(const llvm::Value& number, std::int64_t least, Merges& seen) {
  using namespace llvm::PatternMatch;
  const llvm::APInt* constant = nullptr;
  const llvm::Value* before = nullptr;
  if (match(&number, m_APInt(constant))) return constant->sge(least);
  if (match(&number, m_ZExtOrSExt(m_Value(before)))) return is_at_least(*before, least, seen);
  if (match(&number, m_Add(m_Value(before), m_NonNegative(constant)))) {
    return is_at_least(*before, constant->isZero() ? least : 0, seen);
  }
  const auto* const merge = llvm::dyn_cast<llvm::PHINode>(&number);
  if (merge == nullptr) return false;
  if (!seen.emplace(merge, least).second) return true;
  return llvm::all_of(merge->incoming_values(),
                      [&](const llvm::Use& it) { return is_at_least(*it, least, seen); });
}

bool is_past_first(const llvm::GetElementPtrInst& element) {
  return llvm::any_of(element.indices(), [](const llvm::Use& index) {
    Merges seen;
    return is_at_least(*index, 1, seen);
  });
}

/// What may be stored at `start`, by anything but the function `reader`.
void add_stored(const llvm::Value& start, const llvm::Value* reader, Stored& stored) {
  for (const llvm::User* const user : start.users()) {
    if (const auto* const store = llvm::dyn_cast<llvm::StoreInst>(user)) {
      stored.insert(store->getPointerOperand() == &start ? store->getValueOperand() : nullptr);
    } else if (const auto* const element = llvm::dyn_cast<llvm::GetElementPtrInst>(user)) {
      if (!is_past_first(*element)) add_stored(*element, reader, stored);
    } else if (const auto* const copy = llvm::dyn_cast<llvm::MemTransferInst>(user)) {
      const auto* const values = llvm::dyn_cast<llvm::GlobalVariable>(copy->getSource());
      const bool is_known = values != nullptr && values->isConstant() && values->hasInitializer();
      stored.insert(is_known ? values->getInitializer()->getAggregateElement(0U) : nullptr);
    } else if (const auto* const call = llvm::dyn_cast<llvm::CallBase>(user)) {
      if (!llvm::isa<llvm::IntrinsicInst>(call) && call->getCalledOperand() != reader) {
        stored.insert(nullptr);
      }
    } else if (!llvm::isa<llvm::LoadInst, llvm::ICmpInst>(user)) {
      stored.insert(nullptr);  // as when a cursor starts here
    }
  }
}

bool is_only_read(const llvm::Value& address, std::set<const llvm::Value*>& seen) {
  if (!seen.insert(&address).second) return true;
  return llvm::all_of(address.users(), [&](const llvm::User* user) {
    return llvm::isa<llvm::LoadInst, llvm::ICmpInst>(user) ||
           (llvm::isa<llvm::GEPOperator, llvm::PHINode>(user) && is_only_read(*user, seen));
  });
}

bool has_only_constants(const llvm::Value* value) {
  const auto* const pointed = llvm::dyn_cast<llvm::GlobalVariable>(value);
  if (pointed != nullptr) return pointed->isConstant();
  return llvm::isa<llvm::Function>(value) ||
         llvm::all_of(llvm::cast<llvm::User>(value)->operand_values(), has_only_constants);
}

}  // namespace

std::optional<std::string> constant_text_of(const llvm::Value& pointer) {
  llvm::StringRef text;
  if (!pointer.getType()->isPointerTy() || !llvm::getConstantStringInfo(&pointer, text))
    return std::nullopt;
  const auto* const global =
      llvm::dyn_cast<llvm::GlobalVariable>(llvm::getUnderlyingObject(&pointer));
  const llvm::Type* const type = global == nullptr ? nullptr : global->getValueType();
  const bool is_wide = type != nullptr && type->isArrayTy() &&
                       type->getArrayElementType()->getScalarSizeInBits() > 8;
  return is_wide ? std::nullopt : std::optional(text.str());
}

bool is_from_fixed_table(const llvm::Value& pointer) {
  const auto* const load = llvm::dyn_cast<llvm::LoadInst>(&pointer);
  if (load == nullptr) return false;
  llvm::SmallVector<const llvm::Value*> tables;
  llvm::getUnderlyingObjects(load->getPointerOperand(), tables);
  const auto* const table =
      tables.size() == 1 ? llvm::dyn_cast<llvm::GlobalVariable>(tables.front()) : nullptr;
  std::set<const llvm::Value*> seen;
  return table != nullptr && table->hasInitializer() && table->getValueType()->isArrayTy() &&
         (table->isConstant() || (table->hasLocalLinkage() && is_only_read(*table, seen))) &&
         has_only_constants(table->getInitializer());
}

std::optional<std::string> first_element_of(const llvm::Value& value, const llvm::Value* reader) {
  const auto* const load = llvm::dyn_cast<llvm::LoadInst>(&value);
  const auto* const list = llvm::dyn_cast<llvm::AllocaInst>(
      (load == nullptr ? value : *load->getPointerOperand()).stripPointerCasts());
  if (list == nullptr || !list->getAllocatedType()->isArrayTy() ||
      !list->getAllocatedType()->getArrayElementType()->isPointerTy()) {
    return std::nullopt;
  }
  Stored stored;
  add_stored(*list, reader, stored);
  if (stored.size() != 1 || *stored.begin() == nullptr) return std::nullopt;
  return constant_text_of(**stored.begin());
}

}  // namespace sluice::frontend
