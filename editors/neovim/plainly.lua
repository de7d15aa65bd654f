-- Starts `plainly lsp` for prose. Copy this file to ~/.config/nvim/plugin/.

local client

vim.api.nvim_create_autocmd("FileType", {
  pattern = { "markdown", "text", "html" },
  callback = function(event)
    client = client
      or vim.lsp.start_client({
        name = "plainly",
        cmd = { "plainly", "lsp" },
        root_dir = vim.fn.getcwd(),
        handlers = {
          -- Add %{get(b:, 'plainly', '')} to your status line to see the score.
          ["plainly/score"] = function(_, score)
            vim.b[vim.uri_to_bufnr(score.uri)].plainly = score.summary
          end,
        },
      })
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
