// Carnet's opencode plugin. `carnet install` writes it and `carnet uninstall` removes it.
// It holds no rules: it reports what happens to Carnet's launcher and applies the reply.
// opencode calls every export as a plugin, so the default export must stay the only one.
import { spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import { delimiter } from "node:path"

const LAUNCHER = "__LAUNCHER__"
const COMMANDS = "__COMMANDS__"
const HOOK_TIMEOUT = 60_000
const LISTENER_TIMEOUT = 13 * 3_600_000

/** Resolves to Carnet's reply, or to the neutral `{}` on any failure, so that opencode keeps working without it. */
function run(event, payload, timeout, signal) {
  return new Promise((resolve) => {
    const options = { cwd: "/", stdio: ["pipe", "pipe", "ignore"], detached: true }
    const child = spawn(LAUNCHER, ["opencode", event], options)
    const chunks = []
    const settle = (reply) => {
      clearTimeout(timer)
      signal?.removeEventListener("abort", kill)
      resolve(reply)
    }
    const kill = () => {
      settle("")
      quietly(() => process.kill(-child.pid, "SIGKILL"))()
    }
    const timer = setTimeout(kill, timeout)
    signal?.addEventListener("abort", kill)
    child.on("error", () => settle(""))
    child.on("close", (status) => settle(status === 0 ? Buffer.concat(chunks).toString() : ""))
    child.stdout.on("data", (chunk) => chunks.push(chunk))
    child.stdin.on("error", () => {}).end(JSON.stringify(payload))
  })
    .then((text) => JSON.parse(text) ?? {})
    .catch(() => ({}))
}

/** An error that escapes a hook would fail the person's prompt. */
function quietly(hook) {
  return async (...args) => {
    try {
      return await hook(...args)
    } catch {}
  }
}

/** The sessions of one opencode instance, and the way to Carnet for each. */
function connect(directory, lookUp, show = () => {}) {
  const sessions = new Map()
  const facts = { directory, pid: process.pid, ppid: process.ppid, argv: process.argv.slice(2) }
  const about = ({ root, info }) => ({
    ...facts,
    session: root.info,
    subagent: !!info.parentID,
    headless: root.headless,
  })

  async function load(id) {
    const info = { ...(await quietly(lookUp)(id)), id }
    const session = { info, calls: new Map(), notes: new Map(), listeners: new Map() }
    session.root = info.parentID ? (await find(info.parentID)).root : session
    return session
  }
  function find(id) {
    if (!sessions.has(id)) sessions.set(id, load(id))
    return sessions.get(id)
  }
  /** Tool calls may overlap each other, but none overtakes what was sent before it. */
  async function ask(session, event, payload, after = session.root.queue) {
    await after
    const reply = await run(event, { ...payload, host: about(session) }, HOOK_TIMEOUT)
    if (reply.notice) quietly(show)(reply.notice)
    return reply
  }
  const send = (session, event, payload) => (session.root.queue = ask(session, event, payload))

  const stopListening = (session, purpose) => session.listeners.get(purpose)?.abort()
  function listen(session, purpose, payload) {
    stopListening(session, purpose)
    const listener = new AbortController()
    session.listeners.set(purpose, listener)
    const request = { ...payload, listener: randomUUID(), host: about(session) }
    return run("listen", request, LISTENER_TIMEOUT, listener.signal)
  }
  async function close() {
    const known = await Promise.all(sessions.values())
    const spoken = known.filter((session) => session.spoken && session.root === session)
    await Promise.all(spoken.map((session) => send(session, "dispose", {})))
    for (const session of known) for (const listener of session.listeners.values()) listener.abort()
  }
  async function message(session, event, payload) {
    const first = !session.spoken
    stopListening(session, "wake")
    Object.assign(session, { spoken: true, open: true, error: undefined, headless: false })
    const reply = await send(session, event, { ...payload, first, created: session.created })
    session.headless = reply.headless
    return reply
  }
  async function refusal(input, args) {
    const session = await find(input.sessionID)
    const reply = await ask(session, "tool.execute.before", { input, output: { args } })
    session.calls.set(input.callID, { tool: input.tool, allowed: reply.decision === "allow" })
    // opencode would run a call that the person aborted while this hook was waiting.
    const aborted = session.error?.name === "MessageAbortedError"
    return reply.decision === "deny" ? reply.reason : aborted && "The turn was interrupted."
  }
  /** The one hook that throws, which is how a plugin denies a call. */
  async function judge(input, args) {
    const reason = await quietly(refusal)(input, args)
    if (reason) throw new Error(reason)
  }
  return { facts, find, ask, send, listen, stopListening, close, message, judge }
}

/** Lets agents run `carnet` even if it is not installed on their PATH. */
function extendPath({ env }) {
  env.PATH = [env.PATH ?? process.env.PATH, COMMANDS].filter(Boolean).join(delimiter)
}

/** opencode 1.x */
async function server({ client, directory }) {
  const carnet = connect(
    directory,
    async (id) => (await client.session.get({ path: { id } })).data,
    (message) => client.tui.showToast({ body: { title: "Carnet", message, variant: "info", duration: 15_000 } }),
  )
  const post = (url, body) => client._client.post({ url, body })
  const textPart = (message, text, id = `prt_${randomUUID().replaceAll("-", "")}`) => {
    return { id, sessionID: message.sessionID, messageID: message.id, type: "text", text, synthetic: true }
  }
  /** Without the person's agent and model, the prompt would move a read-only plan session to build. */
  function prompt(session, part, noReply = false) {
    const { agent, model, system, format } = session.prompted
    const parts = [{ type: "text", metadata: { carnet: true }, ...part }]
    const request = { path: { id: session.info.id } }
    request.body = { agent, model, variant: model?.variant, system, format, parts, noReply }
    return noReply ? client.session.prompt(request) : client.session.promptAsync(request)
  }
  function stop(session, message) {
    const answer = session.answer?.messageID === message?.id ? session.answer?.text : ""
    session.judged = message?.id
    return carnet.send(session, "stop", { message, answer, error: session.error })
  }
  // These two can wait for hours, so no hook awaits them.
  async function awaitWakeUp(session) {
    const { decision, reason } = await carnet.listen(session, "wake", {})
    if (decision === "wake") await prompt(session, { text: reason })
  }
  async function awaitAnswers(session, dialog, tool) {
    const { answers } = await carnet.listen(session, dialog, { dialog, tool })
    if (answers) await post(`/question/${dialog}/reply`, { answers })
  }

  const events = {
    "session.created": (session) => (session.created = true),
    "session.error": (session, { error }) => (session.error = error),
    "message.updated": (session, { info }) => info.role === "assistant" && (session.last = info),
    "session.compacted": (session) => (session.compacted = true),
    "session.deleted": (session) => {
      carnet.stopListening(session, "wake")
      return session.spoken && carnet.send(session, "dispose", {})
    },
    async "session.idle"(session) {
      if (!session.open) return // opencode reports idleness twice after an error, and after commands of its own.
      session.open = false
      session.calls.clear()
      if (session.root !== session) return
      const reply = await stop(session, session.last)
      if (session.headless) return
      if (reply.decision === "block") return prompt(session, { text: reply.reason, synthetic: true })
      if (!session.open) quietly(awaitWakeUp)(session)
    },
    async "question.asked"(session, properties) {
      const tool = (session.asking = session.calls.get(properties.tool?.callID)?.tool)
      await carnet.send(session, "question.asked", { properties, tool })
      quietly(awaitAnswers)(session, properties.id, tool)
    },
    "question.replied": closeDialog,
    "question.rejected": closeDialog,
    "permission.asked"(session, properties) {
      if (session.calls.get(properties.tool?.callID)?.allowed) {
        return post(`/permission/${properties.id}/reply`, { reply: "once" })
      }
      return carnet.send(session, "permission.asked", { properties })
    },
    "permission.replied": closeDialog,
  }
  function closeDialog(session, properties, type) {
    carnet.stopListening(session, properties.requestID)
    return carnet.send(session, type, { properties, tool: session.asking })
  }

  const hooks = {
    dispose: carnet.close,
    config: (config) => (carnet.facts.servers = Object.keys(config.mcp ?? {})),
    async event({ event: { type, properties } }) {
      const id = properties.sessionID ?? properties.info?.sessionID
      if (id && events[type]) await events[type](await carnet.find(id), properties, type)
    },
    async "command.execute.before"(input) {
      const session = await carnet.find(input.sessionID)
      session.command = input
    },
    async "chat.message"(input, output) {
      const session = await carnet.find(input.sessionID)
      if (output.parts.every((part) => part.metadata?.carnet && part.ignored)) return
      const { command, open, compacted } = session
      Object.assign(session, { command: undefined, compacted: false, prompted: output.message, unread: open })
      const parts = output.parts.map(({ url, ...part }) => part) // A file's url can hold all of its bytes.
      const payload = { output: { ...output, parts }, command, open, compacted }
      const reply = await carnet.message(session, "chat.message", payload)
      // Parts are read in the order of their ids.
      if (reply.context) output.parts.push(textPart(output.message, reply.context, `${output.parts.at(-1).id}c`))
    },
    async "tool.execute.after"(input, output) {
      const session = await carnet.find(input.sessionID)
      const metadata = { exit: output.metadata?.exit }
      const { context } = await carnet.ask(session, "tool.execute.after", { input, output: { metadata } })
      if (context && Array.isArray(output.content)) output.content.push({ type: "text", text: context })
      else if (context) output.output += `\n\n${context}`
    },
    async "shell.env"({ sessionID }, { env }) {
      extendPath({ env })
      if (sessionID) env.OPENCODE_SESSION_ID = (await carnet.find(sessionID)).root.info.id
    },
    async "experimental.text.complete"({ sessionID, messageID }, { text }) {
      const session = await carnet.find(sessionID)
      const earlier = session.answer?.messageID === messageID ? `${session.answer.text}\n` : ""
      Object.assign(session, { answer: { messageID, text: earlier + text }, error: undefined })
      if (!session.headless || session.root !== session) return
      // `opencode run` exits as soon as it is idle. An unanswered message, hidden from the model, keeps it going.
      const reply = await carnet.send(session, "text.complete", { message: session.last, answer: session.answer.text })
      if (reply.decision === "block")
        await prompt(session, { text: reply.reason, synthetic: true, ignored: true }, true)
    },
    /** Runs before each model call. What it adds is never stored, so it adds it again each time. */
    async "experimental.chat.messages.transform"(_, { messages }) {
      const session = await carnet.find(messages.at(-1).info.sessionID)
      if (session.root !== session) return
      const newest = (role) => messages.findLast(({ info }) => info.role === role)?.info
      const note = (text) => text && session.notes.set(randomUUID(), { on: newest("user").id, text })
      const previous = newest("assistant")
      // The agent ended its answer, but a waiting message keeps opencode from going idle.
      if (session.open && previous?.finish === "stop" && previous.id === session.answer?.messageID) {
        if (session.judged !== previous.id && !previous.summary) note((await stop(session, previous)).reason)
      }
      const { unread, compacted } = session
      Object.assign(session, { unread: false, compacted: false })
      if (unread || compacted) note((await carnet.send(session, "step", { compacted })).context)
      for (const { on, text } of session.notes.values()) {
        const message = messages.find(({ info }) => info.id === on)
        message?.parts.push(textPart(message.info, text))
      }
    },
  }
  return {
    ...Object.fromEntries(Object.entries(hooks).map(([name, hook]) => [name, quietly(hook)])),
    "tool.execute.before": (input, { args }) => carnet.judge(input, args),
  }
}

/** opencode 2.x. 1.x calls this too, without `session`. */
async function setup(ctx) {
  if (!ctx?.session?.hook) return
  const carnet = connect(ctx.location.directory, (sessionID) => ctx.session.get({ sessionID }))
  const tell = (session, text, resume) => text && ctx.session.synthetic({ sessionID: session.info.id, text, resume })
  const inSession = (hook) => quietly(async (event) => hook(await carnet.find(event.sessionID), event))
  const on = (domain, name, hook) => domain.hook(name, inSession(hook))

  async function awaitWakeUp(session) {
    const { decision, reason } = await carnet.listen(session, "wake", {})
    if (decision !== "wake") return
    session.wakeUp = reason // A prompt carries no tag here, so its text tells it from the person's.
    await ctx.session.prompt({ sessionID: session.info.id, text: reason })
  }
  async function stop(session, payload) {
    if (session.root !== session || !session.open) return
    const reply = await carnet.send(session, "stop", payload)
    if (reply.decision === "block") return tell(session, reply.reason)
    session.open = false
    session.calls.clear()
    if (!session.headless) quietly(awaitWakeUp)(session)
  }

  await on(ctx.session, "prompt", async (session, { messageID, prompt }) => {
    const wakes = prompt.text.trim() === session.wakeUp?.trim()
    const reply = await carnet.message(session, "prompt", { messageID, prompt: { text: prompt.text }, wakes })
    await tell(session, reply.context, false)
  })
  await on(ctx.session, "experimental.idle", async (session, { sessionID }) => {
    const messages = await ctx.session.context({ sessionID })
    const { content, ...message } = messages.findLast(({ type }) => type === "assistant")
    const answer = content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n")
    await stop(session, { message, answer })
  })
  await ctx.tool.hook("execute.before", ({ sessionID, tool, id, input }) =>
    carnet.judge({ sessionID, tool, callID: id }, input),
  )
  await on(ctx.tool, "execute.after", async (session, { tool, id, input: args, result }) => {
    const payload = { input: { tool, callID: id, args }, output: { metadata: { exit: result?.metadata?.exit } } }
    await tell(session, (await carnet.ask(session, "tool.execute.after", payload)).context, false)
  })
  await on(ctx.permission, "evaluate", (session, event) => {
    if (event.effect === "ask" && session.calls.get(event.source?.id)?.allowed) event.effect = "allow"
  })
  await ctx.shell.hook("create.before", quietly(extendPath))

  const events = {
    "session.execution.failed": (session, { error }) => stop(session, { error }),
    "session.execution.interrupted": (session) => stop(session, { error: { name: "MessageAbortedError" } }),
    async "session.compaction.ended"(session) {
      if (session.root !== session || !session.spoken) return
      await tell(session, (await carnet.send(session, "step", { compacted: true })).context, false)
    },
  }
  const watching = new AbortController()
  quietly(async () => {
    for await (const { type, data } of ctx.event.subscribe({ signal: watching.signal })) {
      if (events[type]) await inSession(events[type])(data)
    }
  })()
  return () => carnet.close().finally(() => watching.abort())
}

export default { id: "carnet", server, setup }
