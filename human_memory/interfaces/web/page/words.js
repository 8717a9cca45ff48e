"use strict";
// The page's own words, as [English, Chinese]. Each {} is filled in order.

const WORDS = {
  "other language": ["中文", "English"],
  views: ["Views", "视图"],
  sky: ["Stars", "星图"], river: ["River", "长河"], list: ["List", "列表"],
  "mood view": ["Mood", "心情"], digest: ["Digest", "摘要"], manage: ["Manage", "管理"],
  search: ["Search memories", "搜索记忆"],
  "sky keys": [
    "Star map. Arrows move, + and − zoom, N and P step through the memories.",
    "星图。方向键移动，+ 和 − 缩放，N 和 P 逐条查看记忆。",
  ],
  "river keys": [
    "River. Arrows move, + and − zoom, N and P step through the memories.",
    "长河。方向键移动，+ 和 − 缩放，N 和 P 逐条查看记忆。",
  ],
  "zoom in": ["Zoom in", "放大"], "zoom out": ["Zoom out", "缩小"], "zoom fit": ["Show all", "显示全部"],

  // Filters and counts
  kind: ["Kind", "类型"], status: ["Status", "状态"], constellation: ["Constellation", "星座"],
  "any kind": ["All kinds", "全部类型"], "any status": ["Any status", "全部状态"],
  "any home": ["All constellations", "全部星座"],
  lanes: ["Lanes", "分道"], "by home": ["Lanes by topic", "按话题分道"], "by kind": ["Lanes by kind", "按类型分道"],
  degree: ["Around a chosen star", "选中星星后显示"],
  "degree 1": ["1st degree", "一度关联"], "degree 2": ["2nd degree", "二度关联"],
  labels: ["Labels", "标签"], lines: ["Lines", "连线"], others: ["Others", "其他"],
  counted: ["Memories: {} · Constellations: {} · {}", "{} 条记忆 · {} 个星座 · {}"],
  matching: ["Matching: {} of {}", "{} 条符合（共 {} 条）"],
  selection: [
    "Drawing {} of {} memories: pins, those that define a life, and the newest.",
    "画出 {} 条（共 {} 条）：钉住的、关乎一生的和最新的记忆。",
  ],
  "search all": ["Search reaches all of them.", "搜索覆盖全部记忆。"],
  "serve for all": ["To search all, run human-memory serve.", "要搜索全部，请运行 human-memory serve。"],
  undrawn: ["Found but not drawn: {}. See the list.", "另有 {} 条未画出，见列表。"],
  nothing: ["Nothing comes to mind.", "没有想起什么。"],
  more: ["Show more ({} left)", "显示更多（还有 {} 条）"],
  "why words": ["words: {}", "词语：{}"], "why subject": ["topic: {}", "话题：{}"],
  "empty title": ["No stars yet", "还没有星星"],
  "empty file": ["Tell it something, then draw the map again:", "先告诉它一件事，再重新生成星图："],
  "empty live": ["Add a first memory, or import your chats under Manage.", "添加第一条记忆，或在“管理”里导入聊天记录。"],
  "empty commands": [
    "human-memory add I am allergic to peanuts\nhuman-memory map",
    "human-memory add 我对花生过敏\nhuman-memory map",
  ],
  "empty demo": ["To see a full sky, run human-memory demo.", "想看满天星，可以运行 human-memory demo。"],

  // The engine's terms
  boundary: ["Boundary", "边界"], emotion: ["Emotion", "情绪"], event: ["Event", "事件"],
  fact: ["Fact", "事实"], goal: ["Goal", "目标"], grudge: ["Grudge", "心结"], habit: ["Habit", "习惯"],
  identity: ["Identity", "身份"], mood: ["Mood", "状态"], preference: ["Preference", "偏好"],
  relationship: ["Relationship", "关系"],
  active: ["Active", "活跃"], dormant: ["Dormant", "沉睡"], superseded: ["Replaced", "已被取代"],
  pinned: ["Pinned", "已钉住"], resolved: ["Resolved", "已了结"], settled: ["Settled", "已了结"],
  core: ["Core", "核心"], hot: ["Hot", "鲜活"], warm: ["Warm", "温存"], deep: ["Deep", "深处"], attic: ["Attic", "阁楼"],
  self_reference: ["About the self", "与自己有关"], impact: ["Emotional impact", "情绪冲击"],
  close_relationship: ["Someone close", "亲近的人"], identity_or_goal: ["Identity or goal", "身份或目标"],
  lasting_state: ["Lasting", "持久"], novelty: ["Novelty", "新鲜"], detail: ["Detail", "细节"],
  rehearsal: ["Rehearsal", "重温"],
  said: ["Said", "说起"], "said again": ["Said again", "再次说起"], recalled: ["Recalled", "被想起"],
  reworded: ["Reworded", "改写"], updated: ["Updated", "已更新"], unpinned: ["Unpinned", "取消钉住"],
  "put to sleep": ["Put to sleep", "已沉睡"], woken: ["Woken", "已唤醒"], "woken by a cue": ["Woken by a cue", "被线索唤醒"],
  deleted: ["Deleted", "已删除"], undeleted: ["Restored", "已恢复"], restored: ["Holds again", "重新成立"],
  replaced: ["Replaced", "被取代"], created: ["Remembered", "已记住"], strengthened: ["Strengthened", "已加深"],

  // Legend and slider
  glad: ["Glad", "愉快"], low: ["Low", "低落"], tense: ["Tense", "紧绷"], plain: ["Neutral", "平常"],
  key: ["Size: importance · Light: strength", "越大越重要 · 越亮记得越牢"],
  today: ["Forgetting: today", "遗忘：今天"], ahead: ["Days ahead: {}", "{} 天之后"],
  "forecast hint": ["Slide to see what dims first", "拖动，看看什么先变暗"],
  forecast: ["Falling dormant: {} of {}", "{} 条将沉睡（现有 {} 条活跃）"],
  "dormant in": ["dormant on day {}", "第 {} 天沉睡"],

  // Detail
  close: ["Close", "关闭"], importance: ["Importance", "重要度"], strength: ["Strength", "强度"],
  fading: ["Fading, if never used again", "若不再提起，将这样淡去"],
  "half-life": ["Half-life in days: {}", "半衰期 {} 天"], now: ["now", "现在"], "in days": ["{} days", "{} 天"],
  "by hand": ["Set by hand; the rules alone would give:", "已手动设定；按规则计算为："],
  related: ["Related", "关联"], history: ["History", "经历"], due: ["Due", "到期"],
  "no longer": ["No longer true: {}", "已不成立：{}"],
  unexplained: ["For its factors and history, run human-memory explain {}", "查看各项因素和经历：human-memory explain {}"],
  "link person": ["Same person: {}", "同一个人：{}"], "link topic": ["Shared topic: {}", "共同话题：{}"],
  "link tag": ["Same tag: {}", "相同标签：{}"], "link moment": ["Same moment", "同一时刻"],
  "link replaced": ["Replaced by", "被取代"], "link replaced back": ["Replaces", "取代了"],
  "link source": ["Led to the thought", "引出想法"], "link source back": ["Drawn from", "来源"],

  // Mood
  "mood now": ["Mood now", "此刻的心情"], daily: ["Day by day", "每日起伏"], good: ["Good", "不错"], even: ["Even", "平稳"],
  plane: ["Valence and arousal", "效价与唤醒度"], mix: ["Emotion mix", "情绪构成"],
  afterglows: ["Afterglows", "余韵"], grudges: ["Grudges", "心结"], depths: ["The five depths", "五层深度"],
  behind: ["Behind today's mood", "今天心情的来由"], none: ["None.", "暂无。"],
  rising: ["Getting better", "在好转"], falling: ["Getting worse", "在变差"], steady: ["Steady", "保持平稳"],
  unknown: ["Too few days for a trend", "记录太少，看不出趋势"], streak: ["Low days in a row: {}", "连续 {} 天低落"],
  distress: ["Words about not wanting to live, or about self-harm", "说过不想活或伤害自己的话"],
  "days left": ["Days left: {}", "还剩 {} 天"], "grudge days": ["{} · days since voiced: {}", "{} · {} 天没再提"],
  open: ["Open", "未解"], easing: ["Easing", "在缓和"], eased: ["Eased", "已释怀"],
  excited: ["excited", "兴奋"], calm: ["calm", "平静"], "of drawn": ["Of the memories drawn.", "仅统计画出的记忆。"],
  "digest title": ["What your assistant reads as a conversation opens", "对话开始时，助手读到的内容"],

  // Live
  add: ["Add", "添加"], edit: ["Edit", "编辑"], pin: ["Pin", "钉住"], unpin: ["Unpin", "取消钉住"],
  sleep: ["Sleep", "沉睡"], wake: ["Wake", "唤醒"], resolve: ["Resolve", "了结"], delete: ["Delete", "删除"],
  undo: ["Undo", "撤销"], undone: ["Undone", "已撤销"], save: ["Save", "保存"], cancel: ["Cancel", "取消"],
  content: ["In your own words", "用你自己的话"], tags: ["Tags, with commas between", "标签，用逗号分隔"],
  automatic: ["Automatic", "自动"], masked: ["Masked: {}", "已遮盖：{}"],
  unreachable: ["The server does not answer. Is human-memory serve still running?", "服务器没有响应。human-memory serve 还在运行吗？"],
  import: ["Import", "导入"], "choose file": ["Choose a file", "选择文件"],
  "import hint": ["A chat export, a diary, or an export of this tool.", "聊天记录、日记，或本工具导出的文件。"],
  "import all": ["Keep everything, small talk too", "全部保留，包括闲聊"],
  uploading: ["Uploading…", "正在上传…"], importing: ["Importing…", "正在导入…"],
  export: ["Export", "导出"], download: ["Download", "下载"], format: ["Format", "格式"],
  "export hint": ["JSON keeps everything and can be imported again.", "JSON 保留全部内容，可以再次导入。"],
  bin: ["Deleted memories", "已删除的记忆"], restore: ["Restore", "恢复"],
  reset: ["Reset", "恢复默认"], saved: ["Saved", "已保存"],
  "settings language": ["Language of reports", "报告语言"], "settings half_life": ["Half-lives, in days", "半衰期（天）"],
  "settings depth": ["Least strength of each depth", "各层深度的最低强度"], "settings days": ["Periods, in days", "期限（天）"],
  "settings weight": ["Ranking weights", "排序权重"], language: ["Language", "语言"],
  overdue: ["A to-do lapses after", "待办过期"], grudge_eases: ["A grudge may ease after", "心结最早缓和"],
  grudge_raised: ["A grudge is raised for", "心结不再提起"],
};

/** A term that the page has no words for, such as one from a newer engine, stands for itself. */
function say(term, ...details) {
  if (!Object.hasOwn(WORDS, term)) return term;
  const shown = details.map((detail) => detail.toLocaleString(locale()));
  return WORDS[term][Number(state.language === "zh")].replaceAll("{}", () => shown.shift());
}

function locale() {
  return state.language === "zh" ? "zh-CN" : "en-GB";
}

/** Days are counted from 1970, and belong to no time zone. */
const DAY = 86400000;
const dayNumber = (iso) => Date.parse(iso.slice(0, 10)) / DAY;

function sayDay(day, parts = { year: "numeric", month: "short", day: "numeric" }) {
  return new Date(day * DAY).toLocaleDateString(locale(), { ...parts, timeZone: "UTC" });
}
