-- Takes a quick fix from `plainly lsp` through the documented set-up.
-- Usage, with plainly on the path: nvim --clean --headless -n -S tests/neovim.lua

local function fixed(name, line)
  vim.cmd("edit " .. vim.fn.tempname() .. name)
  vim.api.nvim_buf_set_lines(0, 0, -1, false, { "# 😀", "", line })
  assert(vim.wait(20000, function() return #vim.diagnostic.get(0) > 0 and vim.b.plainly end), "no diagnostic")
  local found = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col + 3 })
  local has_chosen = false
  vim.ui.select = function(items, _, choose)
    choose(items[1])
    has_chosen = true
  end
  vim.lsp.buf.code_action()
  assert(vim.wait(20000, function() return has_chosen and #vim.diagnostic.get(0) == 0 end), "no fix")
  return line:sub(found.col + 1, found.end_col) .. " → " .. vim.api.nvim_get_current_line()
end

local function expect(found, wanted)
  assert(found == wanted, found)
end

local is_right, fault = pcall(function()
  dofile("editors/neovim/plainly.lua")
  expect(fixed("a.md", "👩‍⚕️ If it hurts at the 病院, you can take an **analgesic** today."), "analgesic → 👩‍⚕️ If it hurts at the 病院, you can take a **painkiller** today.")
  expect(fixed("b.md", "😀😀熱が高いときは解熱剤を飲んでください。"), "解熱剤 → 😀😀熱が高いときは熱を下げる薬を飲んでください。")
end)
print(is_right and "Neovim applied both fixes\n" or fault)
vim.cmd(is_right and "qall!" or "cquit")
