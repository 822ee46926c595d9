<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="ko"><context><name>window</name><message><source> (the first {} lines are listed)</source><translation> (처음 {}줄만 표시)</translation></message>
<message><source> Its text has changed since it was judged.</source><translation> 평가한 뒤로 내용이 바뀌었습니다.</translation></message>
<message><source> Mark how they ended, and the successes will be recalled.</source><translation> 결과를 표시하면 성공한 에피소드를 떠올릴 수 있습니다.</translation></message>
<message><source> Skipped {}, such as {}: {}.</source><translation> {}개를 건너뛰었습니다. 예: {}: {}.</translation></message>
<message><source> What you added is in the vault “{}”.</source><translation> 직접 추가한 내용은 “{}” 저장소에 있습니다.</translation></message>
<message><source> and </source><translation>, </translation></message>
<message><source> {} of {}</source><translation> {}/{}</translation></message>
<message><source> · For good </source><translation> · 영구 </translation></message>
<message><source> · Reverted </source><translation> · 되돌림 </translation></message>
<message><source>"a phrase"    -word    from:    in:    tag:    before:    after:    last 7 days</source><translation>"구절"    -단어    from:    in:    tag:    before:    after:    지난주</translation></message>
<message><source>, {} already present.</source><translation>, {}개는 이미 있습니다.</translation></message>
<message><source>, {} of them with a stated relation.</source><translation>. 그중 {}개는 관계가 적혀 있습니다.</translation></message>
<message><source>1 entry</source><translation>항목 1개</translation></message>
<message><source>A blank cell was never a candidate for that question.</source><translation>빈 칸은 그 질문의 후보에 오르지 않은 기억입니다.</translation></message>
<message><source>A draft. No model has read it yet.</source><translation>모델이 아직 읽지 않은 초안</translation></message>
<message><source>A good answer: keep it as an example</source><translation>좋은 답변: 예시로 남기기</translation></message>
<message><source>A model wrote the Korean translation.</source><translation>한국어 번역은 모델이 작성했습니다.</translation></message>
<message><source>A model's name</source><translation>모델 이름</translation></message>
<message><source>A name has at most {} characters, no dot at either end, and none of &lt; &gt; : " / \ | ? *</source><translation>이름은 {}자 이하여야 하고, 처음과 끝에 점을 쓸 수 없으며, &lt; &gt; : " / \ | ? * 문자도 쓸 수 없습니다</translation></message>
<message><source>A name, such as Work</source><translation>이름(예: 업무)</translation></message>
<message><source>A note</source><translation>노트</translation></message>
<message><source>A page appears for each speaker, each name that recurs and each topic.</source><translation>말한 사람, 자주 나오는 이름, 주제마다 페이지가 생깁니다.</translation></message>
<message><source>A password, a name or other words</source><translation>비밀번호, 이름, 그 밖의 단어</translation></message>
<message><source>A path of {}</source><translation>{}의 경로</translation></message>
<message><source>A strategy is worth learning from when the episode succeeded and the agent acted differently because of it. Fine-tuning teaches a small model to write such strategies.</source><translation>에피소드가 성공했고 에이전트가 전략 때문에 다르게 행동했다면 배울 만한 전략입니다. 미세 조정은 작은 모델이 그런 전략을 쓰도록 가르칩니다.</translation></message>
<message><source>A thought of your own.</source><translation>내 생각을 적어 보세요.</translation></message>
<message><source>A vault is a folder with its own notes and settings.</source><translation>저장소는 노트와 설정을 따로 담는 폴더입니다.</translation></message>
<message><source>A whole vault, with its notes and history</source><translation>노트와 변경 기록을 포함한 저장소 전체</translation></message>
<message><source>A-MEM log</source><translation>A-MEM 로그</translation></message>
<message><source>AFTER JUDGING, WITH THEIR OVERALL MATCH</source><translation>평가 후 순서와 종합 점수</translation></message>
<message><source>API key</source><translation>API 키</translation></message>
<message><source>AS SEARCH FOUND THEM</source><translation>검색이 찾은 순서</translation></message>
<message><source>About “{}”: </source><translation>“{}”에 대해: </translation></message>
<message><source>Accept</source><translation>적용</translation></message>
<message><source>Action</source><translation>행동</translation></message>
<message><source>Activity</source><translation>활동</translation></message>
<message><source>Add a tag…</source><translation>태그 추가…</translation></message>
<message><source>Add tag</source><translation>태그 추가</translation></message>
<message><source>Add this to .cursor/mcp.json in your home folder.</source><translation>홈 폴더의 .cursor/mcp.json에 추가하세요.</translation></message>
<message><source>Add this to claude_desktop_config.json (Settings, Developer, Edit Config).</source><translation>claude_desktop_config.json에 추가하세요(설정, 개발자, 구성 편집).</translation></message>
<message><source>Add to the selection</source><translation>선택에 추가</translation></message>
<message><source>Add your text</source><translation>내 글 추가</translation></message>
<message><source>Advice</source><translation>조언</translation></message>
<message><source>Advise</source><translation>조언받기</translation></message>
<message><source>After a date</source><translation>이 날짜 이후</translation></message>
<message><source>Agent logs (*.jsonl *.json *.zip);;All files (*)</source><translation>에이전트 로그 (*.jsonl *.json *.zip);;모든 파일 (*)</translation></message>
<message><source>Agents may read it</source><translation>에이전트가 읽을 수 있음</translation></message>
<message><source>Agents may read the ones that are ticked. One that you untick stays hidden when you share the whole source again.</source><translation>선택한 대화는 에이전트가 읽을 수 있습니다. 선택을 해제한 대화는 출처 전체를 다시 공유해도 숨겨진 채로 남습니다.</translation></message>
<message><source>Agents read what they wrote and the notes that you typed. What you import, with all that was made from it, stays hidden until you share it here. Keys and passwords are masked.</source><translation>에이전트는 자신이 쓴 내용과 직접 입력한 노트를 읽습니다. 가져온 기록과 거기서 만들어진 내용은 여기서 공유하기 전까지 숨겨집니다. 키와 비밀번호는 가려집니다.</translation></message>
<message><source>Agents {} {}.</source><translation>이제 에이전트가 {1}을(를) {0}.</translation></message>
<message><source>All</source><translation>전체</translation></message>
<message><source>All evidence</source><translation>근거 모두 보기</translation></message>
<message><source>All four</source><translation>네 가지 모두</translation></message>
<message><source>All that came later leaves the vault. It is backed up first, so you can return to it. Imported sources are hidden from agents until you share them again.</source><translation>그 뒤의 내용은 모두 저장소에서 빠집니다. 먼저 백업하므로 다시 돌아올 수 있습니다. 가져온 출처는 다시 공유할 때까지 에이전트에게 숨겨집니다.</translation></message>
<message><source>All that has “{}”</source><translation>“{}”이(가) 들어 있는 모든 것</translation></message>
<message><source>Already here</source><translation>이미 있음</translation></message>
<message><source>An admin of the workspace exports it under Settings → Import/Export data.</source><translation>워크스페이스 관리자가 설정 → 데이터 가져오기/내보내기에서 내보냅니다.</translation></message>
<message><source>An agent's writes appear here as they happen.</source><translation>에이전트가 쓰는 내용이 여기에 바로 나타납니다.</translation></message>
<message><source>An export from {}</source><translation>{}에서 내보낸 기록</translation></message>
<message><source>Another name for {}</source><translation>{}의 다른 이름</translation></message>
<message><source>Answer in full sentences</source><translation>완전한 문장으로 답하기</translation></message>
<message><source>Answer now</source><translation>지금 답하기</translation></message>
<message><source>Any</source><translation>전체</translation></message>
<message><source>Archive</source><translation>보관</translation></message>
<message><source>Archived ({})</source><translation>보관됨 ({})</translation></message>
<message><source>Archived: hidden from the graph.</source><translation>보관됨: 그래프에 나오지 않습니다.</translation></message>
<message><source>Arrows</source><translation>화살표</translation></message>
<message><source>Ask</source><translation>묻기</translation></message>
<message><source>Ask a follow-up</source><translation>이어서 묻기</translation></message>
<message><source>Ask a question</source><translation>질문하기</translation></message>
<message><source>Ask about it…</source><translation>이 내용에 대해 묻기…</translation></message>
<message><source>Ask everything instead</source><translation>전체에 묻기</translation></message>
<message><source>Ask for a fact, a list, a summary or how something changed, in English or Korean. Every line of the answer has a source that you can open.</source><translation>사실, 목록, 요약, 또는 무엇이 어떻게 바뀌었는지를 한국어나 영어로 물어보세요. 답변의 모든 줄에서 출처를 열어 볼 수 있습니다.</translation></message>
<message><source>Ask the conversation…</source><translation>이 대화에 묻기…</translation></message>
<message><source>Ask the model anyway</source><translation>그래도 모델에게 묻기</translation></message>
<message><source>Ask the selection…</source><translation>선택한 노트에 묻기…</translation></message>
<message><source>Ask uses all entries, not only those that I edited</source><translation>답할 때 내가 편집한 항목뿐 아니라 모든 항목 사용</translation></message>
<message><source>Ask your history</source><translation>내 기록에 묻기</translation></message>
<message><source>Ask “{}”</source><translation>“{}” 묻기</translation></message>
<message><source>Asking</source><translation>질문 범위</translation></message>
<message><source>Asking everything</source><translation>전체에 묻는 중</translation></message>
<message><source>Automatic: a local model that suits a laptop</source><translation>자동: 노트북에 맞는 로컬 모델</translation></message>
<message><source>Back</source><translation>뒤로</translation></message>
<message><source>Back to my vault</source><translation>내 저장소로 돌아가기</translation></message>
<message><source>Back to the map</source><translation>지도로 돌아가기</translation></message>
<message><source>Back up now</source><translation>지금 백업</translation></message>
<message><source>Backups</source><translation>백업</translation></message>
<message><source>Backups…</source><translation>백업…</translation></message>
<message><source>Because of</source><translation>계기</translation></message>
<message><source>Before a date</source><translation>이 날짜 이전</translation></message>
<message><source>Bring your conversations</source><translation>대화를 가져오세요</translation></message>
<message><source>By change</source><translation>변경순</translation></message>
<message><source>By change: as the vault grew</source><translation>변경순: 저장소가 자란 순서대로</translation></message>
<message><source>By date</source><translation>날짜순</translation></message>
<message><source>By date: as it was said</source><translation>날짜순: 말한 순서대로</translation></message>
<message><source>By title</source><translation>제목순</translation></message>
<message><source>Cancel</source><translation>취소</translation></message>
<message><source>Change</source><translation>변경</translation></message>
<message><source>Change or remove the link</source><translation>연결 바꾸기 또는 삭제</translation></message>
<message><source>Change the address</source><translation>주소 바꾸기</translation></message>
<message><source>Change the link</source><translation>연결 바꾸기</translation></message>
<message><source>Changed later</source><translation>나중에 바뀜</translation></message>
<message><source>Changed {}</source><translation>{}에 바뀜</translation></message>
<message><source>Changes the ranking for later questions like this one.</source><translation>앞으로 비슷한 질문의 순위에 반영됩니다.</translation></message>
<message><source>Check the vault</source><translation>저장소 검사</translation></message>
<message><source>Checking the vault…</source><translation>저장소를 검사하는 중…</translation></message>
<message><source>Checks</source><translation>점검</translation></message>
<message><source>Choose a log…</source><translation>로그 선택…</translation></message>
<message><source>Choose a model to see what it writes.</source><translation>모델을 고르면 어떻게 쓰는지 볼 수 있습니다.</translation></message>
<message><source>Choose an export…</source><translation>내보낸 파일 선택…</translation></message>
<message><source>Choose where to put the folder of notes</source><translation>노트 폴더를 둘 곳 선택</translation></message>
<message><source>Choose…</source><translation>선택…</translation></message>
<message><source>Chosen by the first import</source><translation>처음 가져올 때 정해집니다</translation></message>
<message><source>Cited</source><translation>인용됨</translation></message>
<message><source>Clear all</source><translation>모두 지우기</translation></message>
<message><source>Clear the filters</source><translation>필터 지우기</translation></message>
<message><source>Close</source><translation>닫기</translation></message>
<message><source>Close (Esc)</source><translation>닫기 (Esc)</translation></message>
<message><source>Cluster quality {}</source><translation>군집 품질 {}</translation></message>
<message><source>Colour by {}</source><translation>{} 기준으로 색칠</translation></message>
<message><source>Colour: {}</source><translation>색: {}</translation></message>
<message><source>Column {}</source><translation>{}번째 열</translation></message>
<message><source>Come back here</source><translation>여기로 돌아오기</translation></message>
<message><source>Commas separate them</source><translation>쉼표로 구분합니다</translation></message>
<message><source>Compare</source><translation>비교</translation></message>
<message><source>Compare raw turns with refined notes</source><translation>원문 메시지와 다듬은 노트 비교</translation></message>
<message><source>Comparing</source><translation>비교 중</translation></message>
<message><source>Complete archive</source><translation>전체 아카이브</translation></message>
<message><source>Compute {}</source><translation>{} 계산</translation></message>
<message><source>Configuration</source><translation>구성</translation></message>
<message><source>Connect</source><translation>에이전트 연결</translation></message>
<message><source>Connect an agent</source><translation>에이전트 연결</translation></message>
<message><source>Connect {}</source><translation>{} 연결</translation></message>
<message><source>Connected</source><translation>연결됨</translation></message>
<message><source>Connect…</source><translation>연결…</translation></message>
<message><source>Conversation logs (*.zip *.json *.jsonl *.txt *.md *.csv *.tsv *.html *.mbox *.eml *.vtt *.srt);;All files (*)</source><translation>대화 기록 (*.zip *.json *.jsonl *.txt *.md *.csv *.tsv *.html *.mbox *.eml *.vtt *.srt);;모든 파일 (*)</translation></message>
<message><source>Conversation. Ctrl with Up or Down goes from turn to turn.</source><translation>대화. Ctrl과 위·아래 화살표로 메시지 사이를 이동합니다.</translation></message>
<message><source>Conversations</source><translation>대화</translation></message>
<message><source>Conversations. Space leaves one out.</source><translation>대화 목록. 스페이스 키로 제외합니다.</translation></message>
<message><source>Conversations. Space shares or hides one.</source><translation>대화 목록. 스페이스 키로 공유하거나 숨깁니다.</translation></message>
<message><source>Cook a meal</source><translation>요리하기</translation></message>
<message><source>Copied</source><translation>복사됨</translation></message>
<message><source>Copied the answer and its sources.</source><translation>답변과 출처를 복사했습니다.</translation></message>
<message><source>Copied, with who said it and when.</source><translation>말한 사람, 시각과 함께 복사했습니다.</translation></message>
<message><source>Copied.</source><translation>복사했습니다.</translation></message>
<message><source>Copilot in VS Code</source><translation>VS Code의 Copilot</translation></message>
<message><source>Copy</source><translation>복사</translation></message>
<message><source>Copy as a quotation</source><translation>인용문으로 복사</translation></message>
<message><source>Copy the address</source><translation>주소 복사</translation></message>
<message><source>Copy the code “{}”</source><translation>코드 “{}” 복사</translation></message>
<message><source>Copy this turn</source><translation>이 메시지 복사</translation></message>
<message><source>Copy with its sources</source><translation>출처와 함께 복사</translation></message>
<message><source>Correct how it answers</source><translation>답하는 방식 고치기</translation></message>
<message><source>Correct the fact</source><translation>사실 고치기</translation></message>
<message><source>Correct this fact</source><translation>이 사실 고치기</translation></message>
<message><source>Corrected</source><translation>직접 고침</translation></message>
<message><source>Correction</source><translation>고칠 점</translation></message>
<message><source>Create</source><translation>만들기</translation></message>
<message><source>Cross-encoder</source><translation>크로스 인코더</translation></message>
<message><source>Ctrl or Shift selects several.</source><translation>Ctrl이나 Shift로 여러 개를 선택합니다.</translation></message>
<message><source>Ctrl+Enter saves</source><translation>Ctrl+Enter로 저장</translation></message>
<message><source>Ctrl+Up, Down</source><translation>Ctrl+위, 아래</translation></message>
<message><source>Ctrl+click</source><translation>Ctrl+클릭</translation></message>
<message><source>Date</source><translation>날짜</translation></message>
<message><source>Dates to show</source><translation>표시할 기간</translation></message>
<message><source>Describe pictures</source><translation>사진 설명</translation></message>
<message><source>Did you mean {}?</source><translation>{}을(를) 찾으셨나요?</translation></message>
<message><source>Dismiss</source><translation>닫기</translation></message>
<message><source>Do a sum</source><translation>계산하기</translation></message>
<message><source>Double-click</source><translation>두 번 클릭</translation></message>
<message><source>Double-click a note to add its neighbours</source><translation>노트를 두 번 클릭하면 이웃이 추가됩니다</translation></message>
<message><source>Download</source><translation>내려받기</translation></message>
<message><source>Draft</source><translation>초안</translation></message>
<message><source>Drafted</source><translation>초안 작성</translation></message>
<message><source>Drafting notes…</source><translation>초안을 만드는 중…</translation></message>
<message><source>Drag on the timeline for any other</source><translation>다른 기간은 타임라인에서 끌어 선택하세요</translation></message>
<message><source>Drag one to the other</source><translation>한 노트를 다른 노트로 끌기</translation></message>
<message><source>Drawing the map…</source><translation>지도를 그리는 중…</translation></message>
<message><source>Drop an export from ChatGPT, Claude or a messenger.
It becomes linked notes, kept on this computer.</source><translation>ChatGPT, Claude, 메신저에서 내보낸 파일을 끌어다 놓으세요.
서로 연결된 노트가 되어 이 컴퓨터에 보관됩니다.</translation></message>
<message><source>Drop what you get on this window. A zip need not be unpacked.</source><translation>받은 파일을 이 창에 끌어다 놓으세요. zip은 풀지 않아도 됩니다.</translation></message>
<message><source>EARLIER QUESTIONS</source><translation>이전 질문</translation></message>
<message><source>EVERY VAULT</source><translation>모든 저장소</translation></message>
<message><source>Each action that the model chooses appears here, with its feedback.</source><translation>모델이 고른 행동이 피드백과 함께 여기에 나타납니다.</translation></message>
<message><source>Each question adds a column here: the memories it found, and how relevant they were.</source><translation>질문할 때마다 찾은 기억과 그 관련도가 한 열씩 추가됩니다.</translation></message>
<message><source>Edit the note</source><translation>노트 편집</translation></message>
<message><source>Edit the {}</source><translation>{} 편집</translation></message>
<message><source>Edit your text</source><translation>내 글 편집</translation></message>
<message><source>Edits, links and refinements made in the sample are undone.</source><translation>예제에서 한 편집, 연결, 다듬기가 모두 취소됩니다.</translation></message>
<message><source>Embedded</source><translation>임베딩함</translation></message>
<message><source>Embedder</source><translation>임베딩 모델</translation></message>
<message><source>Empty the queue</source><translation>대기열 비우기</translation></message>
<message><source>English</source><translation>영어</translation></message>
<message><source>Enlarge {}</source><translation>{} 크게 보기</translation></message>
<message><source>Enter saves</source><translation>Enter로 저장</translation></message>
<message><source>Entries</source><translation>항목</translation></message>
<message><source>Episode {}</source><translation>에피소드 {}</translation></message>
<message><source>Episode {}, step {}
{}</source><translation>에피소드 {}, {}단계
{}</translation></message>
<message><source>Episodes</source><translation>에피소드</translation></message>
<message><source>Epochs</source><translation>에포크</translation></message>
<message><source>Erase for good</source><translation>영구 삭제</translation></message>
<message><source>Erase for good…</source><translation>영구 삭제…</translation></message>
<message><source>Erase from the vault…</source><translation>저장소에서 지우기…</translation></message>
<message><source>Erase the conversation for good…</source><translation>대화 영구 삭제…</translation></message>
<message><source>Erase this?</source><translation>영구 삭제할까요?</translation></message>
<message><source>Erasing</source><translation>지우는 중</translation></message>
<message><source>Estimated</source><translation>추정함</translation></message>
<message><source>Every note is archived</source><translation>모든 노트가 보관되어 있습니다</translation></message>
<message><source>Everything, history included. Import it into a new vault to restore it.</source><translation>변경 기록을 포함한 모든 것. 새 저장소로 가져오면 복원됩니다.</translation></message>
<message><source>Evidence {}: {}</source><translation>근거 {}: {}</translation></message>
<message><source>Evolved</source><translation>진화함</translation></message>
<message><source>Explore the sample</source><translation>예제 둘러보기</translation></message>
<message><source>Export</source><translation>내보내기</translation></message>
<message><source>Export as Markdown…</source><translation>마크다운으로 내보내기…</translation></message>
<message><source>Export as an image</source><translation>이미지로 내보내기</translation></message>
<message><source>Export as an image…</source><translation>이미지로 내보내기…</translation></message>
<message><source>Export channels as JSON with the program DiscordChatExporter.</source><translation>DiscordChatExporter 프로그램으로 채널을 JSON으로 내보내세요.</translation></message>
<message><source>Export the chats as JSON, or import ~/.lmstudio/conversations.</source><translation>대화를 JSON으로 내보내거나 ~/.lmstudio/conversations를 가져오세요.</translation></message>
<message><source>Export the steps</source><translation>단계 내보내기</translation></message>
<message><source>Exported {} to {}, with {} in it.</source><translation>{}을(를) {}에 내보냈습니다. {}이(가) 들어 있습니다.</translation></message>
<message><source>Exported {} to {}, with {} masked.</source><translation>{}을(를) {}에 내보냈습니다. {}을(를) 가렸습니다.</translation></message>
<message><source>Exported {} to {}.</source><translation>{}을(를) {}에 내보냈습니다.</translation></message>
<message><source>Exporting</source><translation>내보내는 중</translation></message>
<message><source>Export…</source><translation>내보내기…</translation></message>
<message><source>FACTS</source><translation>사실</translation></message>
<message><source>FOR EXAMPLE</source><translation>예</translation></message>
<message><source>Facts</source><translation>사실</translation></message>
<message><source>Failed</source><translation>실패</translation></message>
<message><source>Filter</source><translation>필터</translation></message>
<message><source>Filter by this tag</source><translation>이 태그로 거르기</translation></message>
<message><source>Filter by title, person or topic</source><translation>제목, 사람, 주제로 거르기</translation></message>
<message><source>Filter by {}</source><translation>{} 기준으로 거르기</translation></message>
<message><source>Filter the conversations</source><translation>대화 거르기</translation></message>
<message><source>Filter the entries</source><translation>항목 거르기</translation></message>
<message><source>Filter the episodes</source><translation>에피소드 거르기</translation></message>
<message><source>Filter the pages</source><translation>페이지 거르기</translation></message>
<message><source>Find</source><translation>찾기</translation></message>
<message><source>Find (Ctrl+F)</source><translation>찾기 (Ctrl+F)</translation></message>
<message><source>Find a conversation</source><translation>대화 찾기</translation></message>
<message><source>Find among all {}…</source><translation>전체 {}개에서 찾기…</translation></message>
<message><source>Find in this conversation</source><translation>이 대화에서 찾기</translation></message>
<message><source>Find it, to see which stage dropped it.</source><translation>노트를 찾으면 어느 단계에서 빠졌는지 알려 드립니다.</translation></message>
<message><source>Find the coin</source><translation>동전 찾기</translation></message>
<message><source>Finding what goes with it…</source><translation>함께 지워질 것을 찾는 중…</translation></message>
<message><source>Fine-tune a strategy writer</source><translation>전략 작성 모델 미세 조정</translation></message>
<message><source>Fine-tune…</source><translation>미세 조정…</translation></message>
<message><source>Fit all</source><translation>전체 보기</translation></message>
<message><source>Fit all (0)</source><translation>전체 보기 (0)</translation></message>
<message><source>Focus on its neighbours</source><translation>이웃 노트에 집중</translation></message>
<message><source>Focus on its neighbours (N)</source><translation>이웃 노트에 집중 (N)</translation></message>
<message><source>Folder</source><translation>폴더</translation></message>
<message><source>Follow a map</source><translation>지도 따라가기</translation></message>
<message><source>Follow instructions</source><translation>지시 따르기</translation></message>
<message><source>Follow-ups, answers, scores and relevance marks go too, and cannot be brought back. Notes, turns and the workspace stay, with any example or rule that came from here.</source><translation>후속 질문, 답변, 점수, 관련도 표시도 함께 지워지며 되돌릴 수 없습니다. 노트, 메시지, 작업 공간과 여기서 나온 예시나 규칙은 남습니다.</translation></message>
<message><source>For training</source><translation>학습용</translation></message>
<message><source>Forget</source><translation>잊기</translation></message>
<message><source>Forget every question?</source><translation>모든 질문을 잊을까요?</translation></message>
<message><source>Forget every question…</source><translation>모든 질문 잊기…</translation></message>
<message><source>Forget this conversation</source><translation>이 대화 잊기</translation></message>
<message><source>Forget this question?</source><translation>이 질문을 잊을까요?</translation></message>
<message><source>Forget…</source><translation>잊기…</translation></message>
<message><source>Forward</source><translation>앞으로</translation></message>
<message><source>Found by similarity</source><translation>유사도로 찾은 것</translation></message>
<message><source>Frame the selection</source><translation>선택한 노트에 맞추기</translation></message>
<message><source>From earlier</source><translation>예전 노트에서</translation></message>
<message><source>From {}</source><translation>{}부터</translation></message>
<message><source>Full text</source><translation>전문</translation></message>
<message><source>GAMES</source><translation>게임</translation></message>
<message><source>GET A MODEL</source><translation>모델 받기</translation></message>
<message><source>Game</source><translation>게임</translation></message>
<message><source>Games</source><translation>게임 수</translation></message>
<message><source>Games won, with 95% intervals</source><translation>승률과 95% 구간</translation></message>
<message><source>Give the vault a name.</source><translation>저장소 이름을 입력해 주세요.</translation></message>
<message><source>Go back to {}?</source><translation>{} 상태로 돌아갈까요?</translation></message>
<message><source>Go from note to note</source><translation>노트 사이 이동</translation></message>
<message><source>Go from turn to turn</source><translation>메시지 사이 이동</translation></message>
<message><source>Go to Notes</source><translation>노트로 이동</translation></message>
<message><source>Go to a date</source><translation>날짜로 이동</translation></message>
<message><source>Go to a date (Ctrl+G)</source><translation>날짜로 이동 (Ctrl+G)</translation></message>
<message><source>Go to a date, such as 14 March or 2024-06</source><translation>날짜로 이동(예: 3월 14일, 2024-06)</translation></message>
<message><source>Go to {}</source><translation>{} 화면으로 이동</translation></message>
<message><source>Graph</source><translation>그래프</translation></message>
<message><source>Graph of notes. The Notes screen lists the same notes.</source><translation>노트 그래프. 노트 화면에서 같은 노트를 목록으로 볼 수 있습니다.</translation></message>
<message><source>HUBS</source><translation>중심 노트</translation></message>
<message><source>Hana is invented, and a model wrote these conversations.</source><translation>Hana는 가상의 인물이며, 이 대화는 모델이 썼습니다.</translation></message>
<message><source>Hidden</source><translation>숨김</translation></message>
<message><source>Hidden from agents</source><translation>에이전트에게 숨김</translation></message>
<message><source>Hide from agents</source><translation>에이전트에게 숨기기</translation></message>
<message><source>History</source><translation>변경 기록</translation></message>
<message><source>Home</source><translation>홈</translation></message>
<message><source>How do I get one?</source><translation>어떻게 내보내나요?</translation></message>
<message><source>How relevant the judge found it, from 0 to 1</source><translation>평가 모델이 매긴 관련도(0~1)</translation></message>
<message><source>How the evidence was ranked, and the exact prompt</source><translation>근거의 순위와 실제 프롬프트 보기</translation></message>
<message><source>How to get an export</source><translation>기록을 내보내는 방법</translation></message>
<message><source>How to get an export…</source><translation>기록을 내보내는 방법…</translation></message>
<message><source>IN THIS CONVERSATION</source><translation>이 대화의 노트</translation></message>
<message><source>Import</source><translation>가져오기</translation></message>
<message><source>Import a folder</source><translation>폴더 가져오기</translation></message>
<message><source>Import a folder…</source><translation>폴더 가져오기…</translation></message>
<message><source>Import an export, or change the filter.</source><translation>내보낸 기록을 가져오거나 필터를 바꿔 보세요.</translation></message>
<message><source>Import an mbox file, or a transcript from Teams, Zoom or Otter.</source><translation>mbox 파일이나 Teams, Zoom, Otter의 회의록을 가져오세요.</translation></message>
<message><source>Import conversations</source><translation>대화 가져오기</translation></message>
<message><source>Import episodes</source><translation>에피소드 가져오기</translation></message>
<message><source>Import episodes…</source><translation>에피소드 가져오기…</translation></message>
<message><source>Import the folder of your notes.</source><translation>노트가 있는 폴더를 가져오세요.</translation></message>
<message><source>Import the folder ~/.claude/projects or ~/.codex/sessions.</source><translation>~/.claude/projects 또는 ~/.codex/sessions 폴더를 가져오세요.</translation></message>
<message><source>Import trajectories, or Claude Code, Codex or OpenAI-style logs. What succeeded becomes advice for the step that an agent is at.</source><translation>실행 기록이나 Claude Code, Codex, OpenAI 형식의 로그를 가져오세요. 성공한 경험이 에이전트의 현재 단계에 맞는 조언이 됩니다.</translation></message>
<message><source>Import {}</source><translation>{} 가져오기</translation></message>
<message><source>Imported, with some parts skipped</source><translation>일부를 건너뛰고 가져왔습니다</translation></message>
<message><source>Importing</source><translation>가져오는 중</translation></message>
<message><source>Imports, and all that the model writes, will appear here.</source><translation>가져온 기록과 모델이 쓴 내용이 모두 여기에 나타납니다.</translation></message>
<message><source>Import…</source><translation>가져오기…</translation></message>
<message><source>In Google Takeout, choose My Activity, and in that only Gemini Apps.</source><translation>Google 테이크아웃에서 내 활동을 고르고, 그 안에서 Gemini 앱만 선택하세요.</translation></message>
<message><source>In Telegram Desktop, a chat's menu → Export chat history, as JSON.</source><translation>Telegram Desktop의 대화 메뉴 → 대화 기록 내보내기에서 JSON을 선택하세요.</translation></message>
<message><source>In a chat, open the menu or tap its name → Export chat.</source><translation>채팅에서 메뉴나 이름을 누르고 → 대화 내보내기.</translation></message>
<message><source>In a chat, open the menu → Settings → Export messages, and choose text only.</source><translation>채팅방 메뉴 → 설정 → 대화 내용 내보내기에서 텍스트만 선택하세요.</translation></message>
<message><source>In a conversation or a source</source><translation>대화 또는 출처</translation></message>
<message><source>In the Accounts Center, download your messages as JSON.</source><translation>계정 센터에서 메시지를 JSON으로 내려받으세요.</translation></message>
<message><source>In use</source><translation>사용 중</translation></message>
<message><source>In {}</source><translation>위치: {}</translation></message>
<message><source>Include what was erased</source><translation>지웠던 내용 포함</translation></message>
<message><source>Include what was erased ({})</source><translation>지웠던 내용 포함({})</translation></message>
<message><source>Install Ollama</source><translation>Ollama 설치</translation></message>
<message><source>Instructions</source><translation>지침</translation></message>
<message><source>It has no dates</source><translation>날짜가 없는 대화입니다</translation></message>
<message><source>It is a free app that runs language models on this computer.</source><translation>이 컴퓨터에서 언어 모델을 실행하는 무료 앱입니다.</translation></message>
<message><source>It is erased, from the backups too.</source><translation>백업에서도 지웠습니다.</translation></message>
<message><source>It is found by itself, unless it runs at another address.</source><translation>다른 주소에서 실행 중이 아니라면 자동으로 찾습니다.</translation></message>
<message><source>It is still in the vault, though some backups may have lost it.</source><translation>저장소에는 아직 남아 있습니다. 일부 백업에서는 지워졌을 수 있습니다.</translation></message>
<message><source>Its lines join this page, and so does its own page if it has one. Undo parts them.</source><translation>그 이름이 나오는 문장과 그 이름의 페이지가 이 페이지에 합쳐집니다. 실행 취소로 다시 나눌 수 있습니다.</translation></message>
<message><source>Its source says: “{}”</source><translation>출처의 원문: “{}”</translation></message>
<message><source>Judge</source><translation>평가 모델</translation></message>
<message><source>Judge now</source><translation>지금 평가</translation></message>
<message><source>Judged</source><translation>평가함</translation></message>
<message><source>KEY SENTENCES</source><translation>핵심 문장</translation></message>
<message><source>KakaoTalk</source><translation>카카오톡</translation></message>
<message><source>Keep current</source><translation>최신 상태로 유지</translation></message>
<message><source>Keep the model from changing the context again</source><translation>모델이 맥락을 다시 바꾸지 못하게 하기</translation></message>
<message><source>Keep them</source><translation>그대로 두기</translation></message>
<message><source>Keep {} current</source><translation>{} 최신 상태로 유지</translation></message>
<message><source>Keys</source><translation>단축키</translation></message>
<message><source>Keyword search works. Drafting notes is waiting. {}</source><translation>키워드 검색은 됩니다. 초안 작성은 대기 중입니다. {}</translation></message>
<message><source>Keywords: </source><translation>키워드: </translation></message>
<message><source>LANGUAGE MODEL</source><translation>언어 모델</translation></message>
<message><source>LOW keeps one strategy until it needs a new one; HIGH asks at any step and then discards it. Games that are won join the memory. They come from TextWorldExpress, which needs Java.</source><translation>LOW는 새 전략이 필요할 때까지 한 전략을 유지하고, HIGH는 아무 단계에서나 전략을 물은 뒤 버립니다. 이긴 게임은 기억에 더해집니다. 게임은 TextWorldExpress의 것이며 Java가 필요합니다.</translation></message>
<message><source>Language</source><translation>언어</translation></message>
<message><source>Language model</source><translation>언어 모델</translation></message>
<message><source>Lasso</source><translation>올가미 선택</translation></message>
<message><source>Last imported first</source><translation>최근에 가져온 순</translation></message>
<message><source>Last {} days</source><translation>최근 {}일</translation></message>
<message><source>Lately in this vault</source><translation>이 저장소의 최근 활동</translation></message>
<message><source>Latest</source><translation>최근</translation></message>
<message><source>Latest first</source><translation>최신순</translation></message>
<message><source>Lay out afresh</source><translation>새로 배치</translation></message>
<message><source>Leave it empty to bring back the title that its file gave it.</source><translation>비워 두면 파일에 있던 제목으로 돌아갑니다.</translation></message>
<message><source>Leave it empty to name it by its words again.</source><translation>비워 두면 주제의 단어로 다시 이름을 붙입니다.</translation></message>
<message><source>Less</source><translation>접기</translation></message>
<message><source>Let the model change the {}</source><translation>모델이 {}을(를) 바꾸도록 허용</translation></message>
<message><source>Let the work in progress finish first, or cancel it.</source><translation>진행 중인 작업이 끝날 때까지 기다리거나 취소해 주세요.</translation></message>
<message><source>Let the work in progress finish first, or stop it.</source><translation>진행 중인 작업이 끝날 때까지 기다리거나 중지해 주세요.</translation></message>
<message><source>Link</source><translation>연결</translation></message>
<message><source>Link them…</source><translation>서로 연결…</translation></message>
<message><source>Link two notes</source><translation>두 노트 연결</translation></message>
<message><source>Links</source><translation>연결</translation></message>
<message><source>Links hidden: {}</source><translation>숨긴 연결: {}</translation></message>
<message><source>Links: {}</source><translation>연결: {}</translation></message>
<message><source>List what was discussed</source><translation>나눈 이야기 보기</translation></message>
<message><source>Loading it; its first use downloads it…</source><translation>불러오는 중입니다. 처음에는 내려받습니다…</translation></message>
<message><source>Loading the embedding model (its first use downloads it)…</source><translation>임베딩 모델을 불러오는 중(처음에는 내려받습니다)…</translation></message>
<message><source>Local</source><translation>로컬</translation></message>
<message><source>Lock</source><translation>잠그기</translation></message>
<message><source>Lock the {}</source><translation>{} 잠그기</translation></message>
<message><source>Locked: the model leaves it alone</source><translation>잠김: 모델이 바꾸지 않습니다</translation></message>
<message><source>Longest first</source><translation>긴 순</translation></message>
<message><source>Looking for Ollama…</source><translation>Ollama를 찾는 중…</translation></message>
<message><source>Looking for a language model…</source><translation>언어 모델을 찾는 중…</translation></message>
<message><source>Looking for the model</source><translation>모델을 찾는 중</translation></message>
<message><source>MMM</source><translation>M월</translation></message>
<message><source>MMM yyyy</source><translation>yyyy년 M월</translation></message>
<message><source>MODE</source><translation>방식</translation></message>
<message><source>MODELS</source><translation>모델</translation></message>
<message><source>Made by an agent</source><translation>에이전트가 만든 것</translation></message>
<message><source>Made by the model</source><translation>모델이 만든 것</translation></message>
<message><source>Made by you</source><translation>내가 만든 것</translation></message>
<message><source>Mail, meetings</source><translation>메일, 회의</translation></message>
<message><source>Make a note of it…</source><translation>노트로 만들기…</translation></message>
<message><source>Map</source><translation>지도</translation></message>
<message><source>Markdown folder</source><translation>마크다운 폴더</translation></message>
<message><source>Markdown, [[links]] and #tags work. Ctrl+Enter saves.</source><translation>마크다운, [[링크]], #태그를 쓸 수 있습니다. Ctrl+Enter로 저장합니다.</translation></message>
<message><source>Markdown. Agents do not see it. Ctrl+Enter saves.</source><translation>마크다운을 쓸 수 있고 에이전트는 보지 못합니다. Ctrl+Enter로 저장합니다.</translation></message>
<message><source>Mask the secrets in this export?</source><translation>내보낼 때 비밀 정보를 가릴까요?</translation></message>
<message><source>Mask them</source><translation>가리기</translation></message>
<message><source>Memory</source><translation>기억</translation></message>
<message><source>Merge</source><translation>합치기</translation></message>
<message><source>Merge a name</source><translation>이름 합치기</translation></message>
<message><source>Merge them</source><translation>합치기</translation></message>
<message><source>Model</source><translation>모델</translation></message>
<message><source>Model set-up</source><translation>모델 설정</translation></message>
<message><source>Model to download</source><translation>내려받을 모델</translation></message>
<message><source>Model-written sample</source><translation>모델이 쓴 예제</translation></message>
<message><source>Modes</source><translation>방식</translation></message>
<message><source>More</source><translation>더 보기</translation></message>
<message><source>Multilingual</source><translation>다국어</translation></message>
<message><source>My vault</source><translation>내 저장소</translation></message>
<message><source>NO NOTES YET</source><translation>아직 노트 없음</translation></message>
<message><source>Name</source><translation>이름</translation></message>
<message><source>Name in Ollama</source><translation>Ollama에서 쓸 이름</translation></message>
<message><source>Named in {}</source><translation>{}에 나옴</translation></message>
<message><source>Names</source><translation>이름</translation></message>
<message><source>Never a candidate</source><translation>후보에 오르지 않음</translation></message>
<message><source>New and growing logs are taken in within seconds, and what changed while the app was closed is caught up. Nothing in a folder is read until you turn it on.</source><translation>새 로그와 늘어난 로그를 몇 초 안에 가져오고, 앱이 꺼져 있던 동안의 변화도 따라잡습니다. 켜기 전에는 폴더의 어떤 것도 읽지 않습니다.</translation></message>
<message><source>New note</source><translation>새 노트</translation></message>
<message><source>New note…</source><translation>새 노트…</translation></message>
<message><source>New question</source><translation>새 질문</translation></message>
<message><source>New vault</source><translation>새 저장소</translation></message>
<message><source>New vault…</source><translation>새 저장소…</translation></message>
<message><source>Next (Enter)</source><translation>다음 (Enter)</translation></message>
<message><source>No Korean font was found; install Noto Sans CJK to read Hangul.</source><translation>한글 글꼴을 찾지 못했습니다. Noto Sans CJK를 설치해 주세요.</translation></message>
<message><source>No MCP client was found on this computer.</source><translation>이 컴퓨터에서 MCP 클라이언트를 찾지 못했습니다.</translation></message>
<message><source>No action</source><translation>행동 없음</translation></message>
<message><source>No chain of the links shown joins these two notes.</source><translation>표시된 연결로는 두 노트가 이어지지 않습니다.</translation></message>
<message><source>No coding agent's logs were found.</source><translation>코딩 에이전트의 로그를 찾지 못했습니다.</translation></message>
<message><source>No conversation to read</source><translation>읽을 대화가 없습니다</translation></message>
<message><source>No date</source><translation>날짜 없음</translation></message>
<message><source>No entry has those words.</source><translation>그 단어가 든 항목이 없습니다.</translation></message>
<message><source>No entry is unsupported, contradictory, stale or a duplicate.</source><translation>근거가 없거나 모순되거나 오래되었거나 중복된 항목이 없습니다.</translation></message>
<message><source>No episodes yet</source><translation>아직 에피소드가 없습니다</translation></message>
<message><source>No exact match</source><translation>정확히 일치하는 결과 없음</translation></message>
<message><source>No language model yet. Importing, search and the graph work without one.</source><translation>아직 언어 모델이 없습니다. 가져오기, 검색, 그래프는 모델 없이도 됩니다.</translation></message>
<message><source>No longer true</source><translation>더 이상 사실이 아님</translation></message>
<message><source>No match</source><translation>결과 없음</translation></message>
<message><source>No memory</source><translation>기억 없음</translation></message>
<message><source>No model</source><translation>모델 없음</translation></message>
<message><source>No model has been asked about this note.</source><translation>이 노트에 대해 모델에게 물은 적이 없습니다.</translation></message>
<message><source>No model needed.</source><translation>모델이 필요 없습니다.</translation></message>
<message><source>No note is changed.</source><translation>노트는 바뀌지 않습니다.</translation></message>
<message><source>No note matches the filters.</source><translation>필터에 맞는 노트가 없습니다.</translation></message>
<message><source>No page matches.</source><translation>맞는 페이지가 없습니다.</translation></message>
<message><source>No pages yet</source><translation>아직 페이지가 없습니다</translation></message>
<message><source>No score</source><translation>점수 없음</translation></message>
<message><source>None</source><translation>없음</translation></message>
<message><source>Not answered yet</source><translation>아직 답하지 않음</translation></message>
<message><source>Not found</source><translation>찾지 못함</translation></message>
<message><source>Not relevant</source><translation>관련 없음</translation></message>
<message><source>Note</source><translation>노트</translation></message>
<message><source>Notes</source><translation>노트</translation></message>
<message><source>Notes record what was said. Here the model keeps what is true now, and every entry cites its turns. Update lets it read what is new.</source><translation>노트는 무슨 말이 오갔는지를 기록합니다. 여기서는 모델이 지금 사실인 것을 정리하며, 모든 항목에 출처가 있습니다. 업데이트를 누르면 새 내용을 읽습니다.</translation></message>
<message><source>Notes, conversations, people and topics for Obsidian. Your edits there come back.</source><translation>Obsidian용 노트, 대화, 사람, 주제. 거기서 고친 내용은 다시 반영됩니다.</translation></message>
<message><source>Notes, links and positions, for Gephi or networkx.</source><translation>Gephi나 networkx용 노트, 연결, 위치.</translation></message>
<message><source>Nothing can be imported</source><translation>가져올 수 있는 것이 없습니다</translation></message>
<message><source>Nothing has been imported.</source><translation>가져온 기록이 없습니다.</translation></message>
<message><source>Nothing is deleted. The sample as it is now becomes a vault of its own, listed in the vault menu, and a fresh one opens.</source><translation>아무것도 삭제되지 않습니다. 지금의 예제는 별도 저장소가 되어 저장소 메뉴에 나타나고, 새 예제가 열립니다.</translation></message>
<message><source>Nothing learned yet</source><translation>아직 배운 것이 없습니다</translation></message>
<message><source>Nothing matches exactly, so nothing was selected.</source><translation>정확히 일치하는 것이 없어 선택하지 않았습니다.</translation></message>
<message><source>Nothing new</source><translation>새 내용 없음</translation></message>
<message><source>Nothing was found</source><translation>찾은 것이 없습니다</translation></message>
<message><source>Nothing was found.</source><translation>찾은 것이 없습니다.</translation></message>
<message><source>Nothing was imported</source><translation>가져온 것이 없습니다</translation></message>
<message><source>Nothing was observed.</source><translation>관찰한 것이 없습니다.</translation></message>
<message><source>Nothing was opened</source><translation>열지 못했습니다</translation></message>
<message><source>Nothing was restored.</source><translation>복원하지 않았습니다.</translation></message>
<message><source>Now</source><translation>지금</translation></message>
<message><source>ON THIS COMPUTER</source><translation>이 컴퓨터에서</translation></message>
<message><source>OR BY HAND</source><translation>직접 설정</translation></message>
<message><source>ORPHANS</source><translation>연결 없는 노트</translation></message>
<message><source>ORPHANS · {}</source><translation>연결 없는 노트 · {}</translation></message>
<message><source>Observation</source><translation>관찰</translation></message>
<message><source>Oldest first</source><translation>오래된 순</translation></message>
<message><source>Ollama has no model that writes text yet.</source><translation>Ollama에 글을 쓰는 모델이 아직 없습니다.</translation></message>
<message><source>Ollama is running on this computer, at {}.</source><translation>Ollama가 이 컴퓨터의 {}에서 실행 중입니다.</translation></message>
<message><source>Ollama runs at {}. {}.</source><translation>Ollama가 {}에서 실행 중입니다. {}.</translation></message>
<message><source>Ollama, or with /v1 at the end an OpenAI-compatible server.</source><translation>Ollama 주소. 끝에 /v1을 붙이면 OpenAI 호환 서버입니다.</translation></message>
<message><source>On a day, or in a month</source><translation>특정한 날 또는 달</translation></message>
<message><source>On a phone, open a chat's menu → Settings → Export chat history.</source><translation>휴대전화에서 대화방 메뉴 → 설정 → 대화 내보내기.</translation></message>
<message><source>One is made each day on which you change something, and before an update. They are in the vault's folder, so they are no help if its disk is lost: for that, export an archive.</source><translation>무언가를 바꾼 날마다, 그리고 업데이트 전에 하나씩 만듭니다. 백업은 저장소 폴더 안에 있어서 디스크를 잃으면 소용이 없습니다. 그에 대비하려면 전체 아카이브를 내보내세요.</translation></message>
<message><source>One question first</source><translation>먼저 확인할 것이 있습니다</translation></message>
<message><source>Only offers an import</source><translation>가져오기를 제안만 합니다</translation></message>
<message><source>Only what you state is kept, as a turn that Undo takes back. Questions and answers never become facts. Remembering before answering makes the answer wait.</source><translation>내가 말한 사실만 메시지로 남으며 실행 취소로 되돌릴 수 있습니다. 질문과 답변은 사실이 되지 않습니다. 답하기 전에 기억하면 답변이 그만큼 늦어집니다.</translation></message>
<message><source>Open a note's neighbours</source><translation>이웃 노트 열기</translation></message>
<message><source>Open a vault</source><translation>저장소 열기</translation></message>
<message><source>Open a vault…</source><translation>저장소 열기…</translation></message>
<message><source>Open another vault…</source><translation>다른 저장소 열기…</translation></message>
<message><source>Open its note</source><translation>노트 열기</translation></message>
<message><source>Open its page</source><translation>페이지 열기</translation></message>
<message><source>Open ollama.com</source><translation>ollama.com 열기</translation></message>
<message><source>Open the Ollama app, or run this in a terminal.</source><translation>Ollama 앱을 열거나 터미널에서 다음을 실행하세요.</translation></message>
<message><source>Open the note</source><translation>노트 열기</translation></message>
<message><source>Open {} in the browser</source><translation>브라우저에서 {} 열기</translation></message>
<message><source>OpenAI messages</source><translation>OpenAI 메시지</translation></message>
<message><source>Opening the sample…</source><translation>예제를 여는 중…</translation></message>
<message><source>Opening your vault…</source><translation>저장소를 여는 중…</translation></message>
<message><source>Other</source><translation>기타</translation></message>
<message><source>Others</source><translation>기타</translation></message>
<message><source>Outline</source><translation>개요</translation></message>
<message><source>Over MCP, or Python.</source><translation>MCP나 Python으로.</translation></message>
<message><source>Overview</source><translation>개요</translation></message>
<message><source>PINNED</source><translation>고정됨</translation></message>
<message><source>Page: {}</source><translation>페이지: {}</translation></message>
<message><source>Pages</source><translation>페이지</translation></message>
<message><source>Pan</source><translation>화면 이동</translation></message>
<message><source>Parallel requests</source><translation>동시 요청 수</translation></message>
<message><source>Passes the filter</source><translation>학습 조건 충족</translation></message>
<message><source>Path</source><translation>경로</translation></message>
<message><source>Pause</source><translation>일시 정지</translation></message>
<message><source>Pause the replay</source><translation>재생 일시 정지</translation></message>
<message><source>Paused, with {} left to refine</source><translation>일시 정지됨, 다듬을 노트 {}개 남음</translation></message>
<message><source>Pin</source><translation>고정</translation></message>
<message><source>Pin: answer again when my history changes</source><translation>고정: 기록이 바뀌면 다시 답하기</translation></message>
<message><source>Pinned</source><translation>고정됨</translation></message>
<message><source>Pinned questions</source><translation>고정한 질문</translation></message>
<message><source>Play</source><translation>시작</translation></message>
<message><source>Playing</source><translation>게임 중</translation></message>
<message><source>Preview…</source><translation>미리 보기…</translation></message>
<message><source>Previous (Shift+Enter)</source><translation>이전 (Shift+Enter)</translation></message>
<message><source>Prompt</source><translation>프롬프트</translation></message>
<message><source>Propose</source><translation>제안받기</translation></message>
<message><source>Put it in</source><translation>둘 위치</translation></message>
<message><source>Question</source><translation>질문</translation></message>
<message><source>Queued</source><translation>대기 중</translation></message>
<message><source>Quick projection</source><translation>빠른 투영</translation></message>
<message><source>Quit</source><translation>종료</translation></message>
<message><source>Quitting cancels the work in progress.</source><translation>종료하면 진행 중인 작업이 취소됩니다.</translation></message>
<message><source>Quote</source><translation>인용</translation></message>
<message><source>RECALLED</source><translation>떠올린 기억</translation></message>
<message><source>RELATED CONVERSATIONS</source><translation>관련 대화</translation></message>
<message><source>REVIEW · {}</source><translation>검토 · {}</translation></message>
<message><source>Rankings</source><translation>순위</translation></message>
<message><source>Raw turns</source><translation>원문 메시지</translation></message>
<message><source>Raw turns beside refined notes</source><translation>원문 메시지와 다듬은 노트를 나란히 보기</translation></message>
<message><source>Read</source><translation>읽기</translation></message>
<message><source>Read all {} characters</source><translation>{}자 모두 읽기</translation></message>
<message><source>Read in the transcript</source><translation>대화에서 읽기</translation></message>
<message><source>Read in {}</source><translation>{}에서 읽기</translation></message>
<message><source>Read it all</source><translation>모두 읽기</translation></message>
<message><source>Read {}</source><translation>{} 읽기</translation></message>
<message><source>Read {}: added {}</source><translation>{}에서 {} 추가</translation></message>
<message><source>Reading</source><translation>읽는 중</translation></message>
<message><source>Reason</source><translation>이유</translation></message>
<message><source>Recent conversations</source><translation>최근 대화</translation></message>
<message><source>Recent vaults</source><translation>최근 저장소</translation></message>
<message><source>Reconnect</source><translation>다시 연결</translation></message>
<message><source>Redo</source><translation>다시 실행</translation></message>
<message><source>Refine</source><translation>다듬기</translation></message>
<message><source>Refine continuously</source><translation>계속 다듬기</translation></message>
<message><source>Refine everything</source><translation>모두 다듬기</translation></message>
<message><source>Refine some notes first.</source><translation>먼저 노트를 몇 개 다듬어 주세요.</translation></message>
<message><source>Refine the selection</source><translation>선택한 노트 다듬기</translation></message>
<message><source>Refine them</source><translation>다듬기</translation></message>
<message><source>Refined</source><translation>다듬음</translation></message>
<message><source>Refined by {}</source><translation>다듬은 모델: {}</translation></message>
<message><source>Refined notes</source><translation>다듬은 노트</translation></message>
<message><source>Refined {} of {}</source><translation>{1}개 중 {0}개 다듬음</translation></message>
<message><source>Refused: {}</source><translation>거부됨: {}</translation></message>
<message><source>Regroup</source><translation>다시 묶기</translation></message>
<message><source>Regroup notes by subject</source><translation>노트를 주제별로 다시 묶기</translation></message>
<message><source>Regroup one-message notes by subject…</source><translation>메시지 하나짜리 노트를 주제별로 다시 묶기…</translation></message>
<message><source>Related by meaning</source><translation>의미가 비슷한 결과</translation></message>
<message><source>Relevance</source><translation>관련도</translation></message>
<message><source>Relevance heatmap</source><translation>관련도 히트맵</translation></message>
<message><source>Relevant</source><translation>관련 있음</translation></message>
<message><source>Remember what I say in Ask</source><translation>묻기에서 내가 한 말 기억하기</translation></message>
<message><source>Remote (text leaves this computer)</source><translation>원격(내용이 이 컴퓨터 밖으로 전송됨)</translation></message>
<message><source>Remove from the list</source><translation>목록에서 빼기</translation></message>
<message><source>Remove from the memory</source><translation>기억에서 빼기</translation></message>
<message><source>Remove link</source><translation>연결 삭제</translation></message>
<message><source>Rename</source><translation>이름 바꾸기</translation></message>
<message><source>Rename (F2)</source><translation>이름 바꾸기 (F2)</translation></message>
<message><source>Rename the conversation</source><translation>대화 이름 바꾸기</translation></message>
<message><source>Rename the conversation…</source><translation>대화 이름 바꾸기…</translation></message>
<message><source>Rename the note</source><translation>노트 이름 바꾸기</translation></message>
<message><source>Rename the topic</source><translation>주제 이름 바꾸기</translation></message>
<message><source>Rename…</source><translation>이름 바꾸기…</translation></message>
<message><source>Repaired {}. The vault is sound.</source><translation>다음을 고쳤습니다: {}. 저장소에 이상이 없습니다.</translation></message>
<message><source>Replay</source><translation>재생</translation></message>
<message><source>Replay how the graph grew</source><translation>그래프가 자란 과정 재생</translation></message>
<message><source>Reply timeout</source><translation>응답 제한 시간</translation></message>
<message><source>Reply: {}</source><translation>응답: {}</translation></message>
<message><source>Reset</source><translation>초기화</translation></message>
<message><source>Reset the sample</source><translation>예제 초기화</translation></message>
<message><source>Reset the sample?</source><translation>예제를 초기화할까요?</translation></message>
<message><source>Reset the sample…</source><translation>예제 초기화…</translation></message>
<message><source>Resetting the sample…</source><translation>예제를 초기화하는 중…</translation></message>
<message><source>Restore</source><translation>복원</translation></message>
<message><source>Restore the vault</source><translation>저장소 복원</translation></message>
<message><source>Restore…</source><translation>복원…</translation></message>
<message><source>Restoring the backup</source><translation>백업을 복원하는 중</translation></message>
<message><source>Results</source><translation>검색 결과</translation></message>
<message><source>Resume</source><translation>계속</translation></message>
<message><source>Revert</source><translation>되돌리기</translation></message>
<message><source>Revert all</source><translation>모두 되돌리기</translation></message>
<message><source>Reverted</source><translation>되돌림</translation></message>
<message><source>Roughly {} s</source><translation>약 {}초</translation></message>
<message><source>Run the agent</source><translation>에이전트 실행</translation></message>
<message><source>Run the agent in several modes, and see here what each wins and what it costs.</source><translation>에이전트를 여러 방식으로 실행하면 각각의 성과와 비용을 여기서 비교할 수 있습니다.</translation></message>
<message><source>Run this in a terminal.</source><translation>터미널에서 실행하세요.</translation></message>
<message><source>Run this with a Python that has amem-desktop installed.</source><translation>amem-desktop이 설치된 Python으로 실행하세요.</translation></message>
<message><source>Run…</source><translation>실행…</translation></message>
<message><source>SCORE</source><translation>점수</translation></message>
<message><source>SELF-TESTS</source><translation>자체 시험</translation></message>
<message><source>STEPS</source><translation>단계</translation></message>
<message><source>STEPS THAT</source><translation>조건별 단계 수</translation></message>
<message><source>Said by</source><translation>말한 사람</translation></message>
<message><source>Sample</source><translation>예제</translation></message>
<message><source>Sample with my notes</source><translation>내 노트가 든 예제</translation></message>
<message><source>Save</source><translation>저장</translation></message>
<message><source>Save as a note</source><translation>노트로 저장</translation></message>
<message><source>Save link</source><translation>연결 저장</translation></message>
<message><source>Save note</source><translation>노트 저장</translation></message>
<message><source>Save or cancel your edit first.</source><translation>편집 중인 내용을 먼저 저장하거나 취소해 주세요.</translation></message>
<message><source>Saved {}.</source><translation>{}에 저장했습니다.</translation></message>
<message><source>Scores</source><translation>점수</translation></message>
<message><source>Search</source><translation>검색</translation></message>
<message><source>Search and the graph work. Writing notes is waiting. {}</source><translation>검색과 그래프는 됩니다. 노트 작성은 대기 중입니다. {}</translation></message>
<message><source>Search in the conversation</source><translation>대화에서 검색</translation></message>
<message><source>Search, ask or run a command</source><translation>검색, 질문, 명령 실행</translation></message>
<message><source>Search, ask or run a command      Ctrl+K</source><translation>검색, 질문, 명령 실행      Ctrl+K</translation></message>
<message><source>Searching</source><translation>검색 중</translation></message>
<message><source>See all</source><translation>모두 보기</translation></message>
<message><source>See what it writes about one turn, and how fast.
{}</source><translation>메시지 하나에 대해 무엇을 얼마나 빨리 쓰는지 확인하세요.
{}</translation></message>
<message><source>Select</source><translation>선택</translation></message>
<message><source>Select all</source><translation>모두 선택</translation></message>
<message><source>Select all {}</source><translation>{} 모두 선택</translation></message>
<message><source>Select its notes</source><translation>노트 선택</translation></message>
<message><source>Select the notes that are shown or match</source><translation>표시되거나 일치하는 노트 선택</translation></message>
<message><source>Select the related notes too</source><translation>관련 노트도 선택</translation></message>
<message><source>Self-test</source><translation>자체 시험</translation></message>
<message><source>Send AMEM_API_KEY</source><translation>AMEM_API_KEY 보내기</translation></message>
<message><source>Send AMEM_API_KEY to this server</source><translation>이 서버에 AMEM_API_KEY 보내기</translation></message>
<message><source>Separate this name from the page</source><translation>이 이름을 페이지에서 분리</translation></message>
<message><source>Server address</source><translation>서버 주소</translation></message>
<message><source>Set up a model</source><translation>모델 설정</translation></message>
<message><source>Set up a model…</source><translation>모델 설정…</translation></message>
<message><source>Settings</source><translation>설정</translation></message>
<message><source>Settings → Data controls → Export data. A link to a zip comes by email.</source><translation>설정 → 데이터 제어 → 데이터 내보내기. zip 링크가 이메일로 옵니다.</translation></message>
<message><source>Settings → Data → Export. You get a zip.</source><translation>설정 → 데이터 → 내보내기. zip 파일을 받습니다.</translation></message>
<message><source>Settings → Privacy → Export data. A link to a zip comes by email.</source><translation>설정 → 개인정보 보호 → 데이터 내보내기. zip 링크가 이메일로 옵니다.</translation></message>
<message><source>Settings…</source><translation>설정…</translation></message>
<message><source>Share from {}</source><translation>{}에서 공유</translation></message>
<message><source>Share with agents</source><translation>에이전트와 공유</translation></message>
<message><source>Share {}</source><translation>{} 공유</translation></message>
<message><source>Share {} with agents</source><translation>{} 에이전트와 공유</translation></message>
<message><source>Shared</source><translation>공유됨</translation></message>
<message><source>Shared with agents</source><translation>에이전트와 공유됨</translation></message>
<message><source>Shift+arrows</source><translation>Shift+화살표</translation></message>
<message><source>Shift+drag</source><translation>Shift+끌기</translation></message>
<message><source>Show</source><translation>열기</translation></message>
<message><source>Show all dates</source><translation>모든 날짜 보기</translation></message>
<message><source>Show all {}</source><translation>{} 모두 보기</translation></message>
<message><source>Show earlier</source><translation>이전 항목 보기</translation></message>
<message><source>Show more</source><translation>더 보기</translation></message>
<message><source>Show more of the other {}</source><translation>나머지 {} 더 보기</translation></message>
<message><source>Show more of {}</source><translation>{} 더 보기</translation></message>
<message><source>Show on the graph</source><translation>그래프에서 보기</translation></message>
<message><source>Show on the map</source><translation>지도에서 보기</translation></message>
<message><source>Show or hide the inspector</source><translation>상세 패널 보이기/숨기기</translation></message>
<message><source>Show or hide the sidebar</source><translation>사이드바 보이기/숨기기</translation></message>
<message><source>Show the conversations</source><translation>대화 목록 보기</translation></message>
<message><source>Show the outline</source><translation>개요 보기</translation></message>
<message><source>Show the path between them</source><translation>두 노트 사이의 경로 보기</translation></message>
<message><source>Show the results</source><translation>검색 결과 보기</translation></message>
<message><source>Show these steps</source><translation>이 단계 보기</translation></message>
<message><source>Show {} more</source><translation>{}개 더 보기</translation></message>
<message><source>Simon says</source><translation>사이먼 가라사대</translation></message>
<message><source>Since {}</source><translation>{}부터</translation></message>
<message><source>Skipped</source><translation>건너뜀</translation></message>
<message><source>Skipped…</source><translation>건너뛴 것…</translation></message>
<message><source>Some</source><translation>일부</translation></message>
<message><source>Something went wrong ({}).</source><translation>문제가 생겼습니다({}).</translation></message>
<message><source>Something went wrong ({}: {}).</source><translation>문제가 생겼습니다({}: {}).</translation></message>
<message><source>Sort and filter</source><translation>정렬과 필터</translation></message>
<message><source>Sort by quantity</source><translation>수량순으로 정렬하기</translation></message>
<message><source>Source</source><translation>출처</translation></message>
<message><source>Speakers</source><translation>말한 사람</translation></message>
<message><source>Stale</source><translation>오래됨</translation></message>
<message><source>Start a new note here</source><translation>여기서 새 노트 시작</translation></message>
<message><source>Start it</source><translation>실행</translation></message>
<message><source>Starting…</source><translation>시작하는 중…</translation></message>
<message><source>State</source><translation>상태</translation></message>
<message><source>Static</source><translation>고정 검색</translation></message>
<message><source>Step back</source><translation>한 단계 뒤로</translation></message>
<message><source>Steps</source><translation>단계</translation></message>
<message><source>Still true</source><translation>여전히 사실임</translation></message>
<message><source>Stop</source><translation>중지</translation></message>
<message><source>Stop judging</source><translation>평가 중지</translation></message>
<message><source>Stop lighting this page's notes</source><translation>이 페이지의 노트 강조 끄기</translation></message>
<message><source>Stop the trial</source><translation>시험 중지</translation></message>
<message><source>Stopped.</source><translation>중지했습니다.</translation></message>
<message><source>Stopped. Download again to go on from where it stopped.</source><translation>중지했습니다. 다시 내려받으면 멈춘 곳부터 이어집니다.</translation></message>
<message><source>Stopped. Update goes on from here.</source><translation>중지했습니다. 업데이트를 누르면 여기서부터 이어집니다.</translation></message>
<message><source>Stopping…</source><translation>중지하는 중…</translation></message>
<message><source>Strategies are written by</source><translation>전략을 쓰는 모델</translation></message>
<message><source>Strategy</source><translation>전략</translation></message>
<message><source>Strategy kept: {}</source><translation>유지한 전략: {}</translation></message>
<message><source>Strategy steps.jsonl</source><translation>전략 단계.jsonl</translation></message>
<message><source>Succeeded</source><translation>성공</translation></message>
<message><source>Success against tokens; the table below has its figures</source><translation>토큰 대비 성공률. 수치는 아래 표에 있습니다</translation></message>
<message><source>Such as 14 March 2025, last 7 days, or May to July</source><translation>예: 2025년 3월 14일, 2025-03, 지난주</translation></message>
<message><source>Suggested: {}, a few GB. Any name from ollama.com/library works.</source><translation>추천: {}(몇 GB). ollama.com/library에 있는 이름은 모두 쓸 수 있습니다.</translation></message>
<message><source>Summarise</source><translation>요약</translation></message>
<message><source>Summarise the conversation</source><translation>대화 요약</translation></message>
<message><source>Summarise the selection</source><translation>선택한 노트 요약</translation></message>
<message><source>Swap the notes</source><translation>두 노트 맞바꾸기</translation></message>
<message><source>Switch the theme: light or dark</source><translation>테마 전환: 밝게 또는 어둡게</translation></message>
<message><source>System</source><translation>시스템</translation></message>
<message><source>THE NEAREST THING</source><translation>가장 가까운 내용</translation></message>
<message><source>THIS VAULT</source><translation>이 저장소</translation></message>
<message><source>TOKENS</source><translation>토큰</translation></message>
<message><source>TOPICS</source><translation>주제</translation></message>
<message><source>TRIAL</source><translation>시험</translation></message>
<message><source>Tag</source><translation>태그</translation></message>
<message><source>Tag {}</source><translation>{}에 태그 달기</translation></message>
<message><source>Tags: </source><translation>태그: </translation></message>
<message><source>Take out these turns and their notes. Undo brings them back.</source><translation>이 메시지와 그 노트를 뺍니다. 실행 취소로 되살릴 수 있습니다.</translation></message>
<message><source>Task</source><translation>과제</translation></message>
<message><source>Text leaves this computer</source><translation>내용이 이 컴퓨터 밖으로 전송됩니다</translation></message>
<message><source>That episode is no longer in the vault.</source><translation>그 에피소드는 이제 저장소에 없습니다.</translation></message>
<message><source>That is not a date</source><translation>날짜가 아닙니다</translation></message>
<message><source>That turn leaves this computer.</source><translation>그 메시지는 이 컴퓨터 밖으로 전송됩니다.</translation></message>
<message><source>That vault is the one that is open.</source><translation>지금 열려 있는 저장소입니다.</translation></message>
<message><source>The Notes screen lists them, and restores them.</source><translation>노트 화면에서 목록을 보고 복원할 수 있습니다.</translation></message>
<message><source>The assistant's instructions, {}. You can edit them below.</source><translation>답변 지침입니다({}). 아래에서 고칠 수 있습니다.</translation></message>
<message><source>The base model is downloaded once. A fifth of the episodes is held out to measure the result. Training runs on this computer, on its GPU if it has one.</source><translation>기반 모델은 한 번만 내려받습니다. 에피소드의 5분의 1은 결과를 측정하려고 남겨 둡니다. 학습은 이 컴퓨터에서 하며, GPU가 있으면 사용합니다.</translation></message>
<message><source>The change</source><translation>바뀌는 내용</translation></message>
<message><source>The columns of {}</source><translation>{}의 열</translation></message>
<message><source>The conversations alone, as JSON Lines.</source><translation>대화만 JSON Lines로.</translation></message>
<message><source>The image could not be encoded as PNG.</source><translation>이미지를 PNG로 만들지 못했습니다.</translation></message>
<message><source>The import was cancelled, and nothing was changed.</source><translation>가져오기를 취소했습니다. 바뀐 것은 없습니다.</translation></message>
<message><source>The memory type: a fact, an event or a way of doing something</source><translation>기억의 종류: 사실, 사건, 방법</translation></message>
<message><source>The model could not refine this note. {}</source><translation>모델이 이 노트를 다듬지 못했습니다. {}</translation></message>
<message><source>The model has not tested the workspace yet.</source><translation>모델이 아직 작업 공간을 시험하지 않았습니다.</translation></message>
<message><source>The model may rewrite its own strategy from the feedback on its steps. A new version is adopted only if its workspace answers more probe questions.</source><translation>모델은 각 단계의 피드백을 보고 자기 전략을 고쳐 쓸 수 있습니다. 새 버전은 시험 질문에 더 많이 답할 때만 채택됩니다.</translation></message>
<message><source>The model never changes a title that you have given.</source><translation>직접 붙인 제목은 모델이 바꾸지 않습니다.</translation></message>
<message><source>The model will read it again.</source><translation>모델이 다시 읽습니다.</translation></message>
<message><source>The note you expected</source><translation>기대한 노트</translation></message>
<message><source>The other name</source><translation>다른 이름</translation></message>
<message><source>The same {notes} on both sides, by their own words and with the model's. Cluster quality is the silhouette of their vectors: from −1 to 1, and higher when clusters stand apart.</source><translation>양쪽 모두 같은 {notes}입니다. 한쪽은 원문만, 다른 쪽은 모델의 설명을 더했습니다. 군집 품질은 벡터의 실루엣 값(−1~1)이며, 군집이 뚜렷할수록 높습니다.</translation></message>
<message><source>The sample belongs in {}, which holds other files.</source><translation>예제를 둘 {} 폴더에 다른 파일이 있습니다.</translation></message>
<message><source>The sample could not be unpacked ({}).</source><translation>예제의 압축을 풀지 못했습니다({}).</translation></message>
<message><source>The sample in this installation is damaged.</source><translation>설치된 앱의 예제가 손상되었습니다.</translation></message>
<message><source>The sample is as new.{}</source><translation>예제를 처음 상태로 되돌렸습니다.{}</translation></message>
<message><source>The sample is missing from this installation.</source><translation>설치된 앱에 예제가 없습니다.</translation></message>
<message><source>The vault could not be opened</source><translation>저장소를 열지 못했습니다</translation></message>
<message><source>The vault has {}, which cannot be rebuilt; restore a backup.</source><translation>다시 만들 수 없는 문제가 있습니다({}). 백업을 복원해 주세요.</translation></message>
<message><source>The vault is as it was on {}.</source><translation>저장소를 {} 상태로 되돌렸습니다.</translation></message>
<message><source>The vault is sound.</source><translation>저장소에 이상이 없습니다.</translation></message>
<message><source>The vault on {}</source><translation>{}의 저장소</translation></message>
<message><source>The vault was restored or erased from elsewhere.</source><translation>다른 곳에서 저장소를 복원했거나 내용을 지웠습니다.</translation></message>
<message><source>The vault's model</source><translation>저장소의 모델</translation></message>
<message><source>Their tags are then locked, so the model leaves them alone.</source><translation>태그가 잠기므로 모델이 바꾸지 않습니다.</translation></message>
<message><source>Theme</source><translation>테마</translation></message>
<message><source>There is no backup yet.</source><translation>아직 백업이 없습니다.</translation></message>
<message><source>These are lines from your history. {}</source><translation>기록에서 찾은 문장입니다. {}</translation></message>
<message><source>These files, or parts of them, were not taken in.</source><translation>다음 파일의 전체 또는 일부를 가져오지 못했습니다.</translation></message>
<message><source>These lines change in {}. A copy of the file is kept beside it.</source><translation>{}에서 다음 줄이 바뀝니다. 원래 파일의 사본을 옆에 남깁니다.</translation></message>
<message><source>This changes how questions are answered. To fix a fact, edit its note.</source><translation>질문에 답하는 방식을 바꿉니다. 사실을 고치려면 해당 노트를 편집하세요.</translation></message>
<message><source>This goes, and neither Undo nor a backup brings it back:</source><translation>다음이 지워지며, 실행 취소나 백업으로도 되돌릴 수 없습니다.</translation></message>
<message><source>This note was written here, so it has no transcript.</source><translation>여기서 직접 쓴 노트라서 원래 대화가 없습니다.</translation></message>
<message><source>This window was started with {}, which overrides the saved {}.</source><translation>이 창은 {} 값으로 시작되어, 저장된 설정({})보다 그 값이 우선합니다.</translation></message>
<message><source>Tidy a room</source><translation>방 정리하기</translation></message>
<message><source>Timeline. Arrows move, + and - zoom, and Enter lists what was discussed.</source><translation>타임라인. 화살표로 이동하고 +와 -로 확대·축소하며, Enter로 나눈 이야기를 봅니다.</translation></message>
<message><source>Title</source><translation>제목</translation></message>
<message><source>Title (optional)</source><translation>제목(선택 사항)</translation></message>
<message><source>Title: </source><translation>제목: </translation></message>
<message><source>Tokens a game</source><translation>게임당 토큰</translation></message>
<message><source>Too few to measure</source><translation>측정하기에 너무 적음</translation></message>
<message><source>Topics</source><translation>주제</translation></message>
<message><source>Train</source><translation>학습</translation></message>
<message><source>Training</source><translation>학습</translation></message>
<message><source>Try a new strategy</source><translation>새 전략 시험하기</translation></message>
<message><source>Try again</source><translation>다시 시도</translation></message>
<message><source>Try fewer words, or leave out the quotes and filters.</source><translation>단어를 줄이거나 따옴표와 필터를 빼 보세요.</translation></message>
<message><source>Try this model</source><translation>이 모델 시험하기</translation></message>
<message><source>Turns</source><translation>메시지</translation></message>
<message><source>Turns and episodes that have them go whole. Your notes lose only the words.</source><translation>그 말이 들어 있는 메시지와 에피소드는 통째로 지워집니다. 직접 쓴 노트에서는 그 말만 지워집니다.</translation></message>
<message><source>Type dates</source><translation>날짜 입력</translation></message>
<message><source>Type to search or ask.   &gt;  commands    #  tags    @  speakers</source><translation>입력해서 검색하거나 물어보세요.   &gt;  명령    #  태그    @  말한 사람</translation></message>
<message><source>Type: </source><translation>종류: </translation></message>
<message><source>Under a second</source><translation>1초 미만</translation></message>
<message><source>Undo</source><translation>실행 취소</translation></message>
<message><source>Unmarked</source><translation>표시 안 함</translation></message>
<message><source>Unpin</source><translation>고정 해제</translation></message>
<message><source>Until {}</source><translation>{}까지</translation></message>
<message><source>Update</source><translation>업데이트</translation></message>
<message><source>Update now</source><translation>지금 업데이트</translation></message>
<message><source>Use the program signal-export, or imessage-exporter with -f txt.</source><translation>signal-export 프로그램이나 imessage-exporter(-f txt)를 쓰세요.</translation></message>
<message><source>Use these</source><translation>이대로 사용</translation></message>
<message><source>Use this model</source><translation>이 모델 사용</translation></message>
<message><source>Version {}</source><translation>버전 {}</translation></message>
<message><source>WHAT AGENTS MAY READ</source><translation>에이전트가 읽을 수 있는 것</translation></message>
<message><source>WHAT THEY WROTE</source><translation>에이전트가 쓴 것</translation></message>
<message><source>WON</source><translation>승률</translation></message>
<message><source>Waiting for the model</source><translation>모델을 기다리는 중</translation></message>
<message><source>Walkthrough</source><translation>모범 풀이</translation></message>
<message><source>Warn of failed episodes</source><translation>실패한 에피소드도 경고로 보기</translation></message>
<message><source>Watch</source><translation>지켜보기</translation></message>
<message><source>Watch a folder</source><translation>폴더 지켜보기</translation></message>
<message><source>Watch another folder…</source><translation>다른 폴더 지켜보기…</translation></message>
<message><source>Watch my agents' logs…</source><translation>에이전트 로그 지켜보기…</translation></message>
<message><source>Watch {}</source><translation>{} 지켜보기</translation></message>
<message><source>Watched folders</source><translation>지켜보는 폴더</translation></message>
<message><source>Watched folders…</source><translation>지켜보는 폴더…</translation></message>
<message><source>What changed</source><translation>바뀐 것</translation></message>
<message><source>What do you want to remember?</source><translation>무엇을 기억해 둘까요?</translation></message>
<message><source>What does it see now?</source><translation>에이전트가 지금 보고 있는 것</translation></message>
<message><source>What is the agent trying to do? (optional)</source><translation>에이전트가 하려는 일(선택 사항)</translation></message>
<message><source>What scores relevance. The language model is much slower.</source><translation>관련도를 매기는 모델입니다. 언어 모델은 훨씬 느립니다.</translation></message>
<message><source>What should be different?</source><translation>무엇이 달라져야 하나요?</translation></message>
<message><source>What the model was asked</source><translation>모델에게 물은 내용</translation></message>
<message><source>What to erase</source><translation>지울 내용</translation></message>
<message><source>What to remember</source><translation>기억할 내용</translation></message>
<message><source>What will be skipped</source><translation>건너뛸 내용</translation></message>
<message><source>What you added is among Hana's invented conversations, not in your own vault.</source><translation>추가한 내용은 내 저장소가 아니라 Hana의 가상 대화 사이에 들어 있습니다.</translation></message>
<message><source>Wheel, + or -</source><translation>휠, + 또는 -</translation></message>
<message><source>When a later fact replaces an earlier one, such as a new budget or address, it shows here. Facts come from refining notes.</source><translation>새 예산이나 새 주소처럼 나중의 사실이 이전 사실을 대체하면 여기에 나타납니다. 사실은 노트를 다듬을 때 만들어집니다.</translation></message>
<message><source>Which columns of {} hold what?</source><translation>{}의 각 열에는 무엇이 들어 있나요?</translation></message>
<message><source>Which day is “{}” in {}?</source><translation>{1}의 “{0}”은 어느 날짜인가요?</translation></message>
<message><source>Whole graph</source><translation>전체 그래프</translation></message>
<message><source>Why not this note?</source><translation>이 노트는 왜 빠졌나요?</translation></message>
<message><source>Why? (optional)</source><translation>이유(선택 사항)</translation></message>
<message><source>With a tag</source><translation>태그</translation></message>
<message><source>Without the strategy: {}</source><translation>전략이 없었다면: {}</translation></message>
<message><source>Won {} of {}.</source><translation>{1} 중 {0}판을 이겼습니다.</translation></message>
<message><source>Words</source><translation>단어</translation></message>
<message><source>Words from the note that you expected</source><translation>기대한 노트에 있는 단어</translation></message>
<message><source>Work through every draft while the window is open.</source><translation>창이 열려 있는 동안 모든 초안을 차례로 다듬습니다.</translation></message>
<message><source>Workspace</source><translation>작업 공간</translation></message>
<message><source>Workspace: {}</source><translation>작업 공간: {}</translation></message>
<message><source>Write a note</source><translation>노트 쓰기</translation></message>
<message><source>Write dates like 14 March 2025, 2025-03, last 7 days or May to July.</source><translation>날짜를 2025년 3월 14일, 2025-03, 지난주처럼 입력해 주세요.</translation></message>
<message><source>Write it</source><translation>파일에 쓰기</translation></message>
<message><source>Writing a rule…</source><translation>규칙을 쓰는 중…</translation></message>
<message><source>Written by you</source><translation>직접 작성</translation></message>
<message><source>Written from: {}</source><translation>바탕이 된 피드백: {}</translation></message>
<message><source>YOUR MARKDOWN FOLDERS</source><translation>내 마크다운 폴더</translation></message>
<message><source>You</source><translation>나</translation></message>
<message><source>You added text of your own to the sample:</source><translation>예제에 직접 추가한 내용이 있습니다.</translation></message>
<message><source>Your text</source><translation>내 글</translation></message>
<message><source>Your text on {}</source><translation>{}에 쓴 내 글</translation></message>
<message><source>Your turns are stored. The graph appears with the first notes.</source><translation>메시지를 저장했습니다. 첫 노트가 만들어지면 그래프가 나타납니다.</translation></message>
<message><source>Zoom</source><translation>확대·축소</translation></message>
<message><source>Zoom in</source><translation>확대</translation></message>
<message><source>Zoom out</source><translation>축소</translation></message>
<message><source>Zoom to it</source><translation>여기로 확대</translation></message>
<message><source>[Image: {}]</source><translation>[이미지: {}]</translation></message>
<message><source>add</source><translation>추가</translation></message>
<message><source>age</source><translation>시기</translation></message>
<message><source>and it changed the action</source><translation>전략이 행동을 바꿈</translation></message>
<message><source>and {} more</source><translation>외 {}개</translation></message>
<message><source>archive</source><translation>보관</translation></message>
<message><source>as {} would change them</source><translation>{}의 수정안</translation></message>
<message><source>at the start</source><translation>시작할 때</translation></message>
<message><source>bears on “{}”</source><translation>관련: “{}”</translation></message>
<message><source>before answering</source><translation>답하기 전에</translation></message>
<message><source>best match first</source><translation>관련도순</translation></message>
<message><source>can no longer read</source><translation>읽을 수 없습니다</translation></message>
<message><source>can now read</source><translation>읽을 수 있습니다</translation></message>
<message><source>caused by</source><translation>결과</translation></message>
<message><source>causes</source><translation>원인</translation></message>
<message><source>changed later</source><translation>나중에 바뀜</translation></message>
<message><source>cited</source><translation>인용됨</translation></message>
<message><source>content</source><translation>내용</translation></message>
<message><source>context</source><translation>맥락</translation></message>
<message><source>contradicted by</source><translation>반박됨</translation></message>
<message><source>contradiction</source><translation>모순</translation></message>
<message><source>contradicts</source><translation>반박</translation></message>
<message><source>conversation</source><translation>대화</translation></message>
<message><source>d MMM</source><translation>M월 d일</translation></message>
<message><source>d MMM yyyy</source><translation>yyyy년 M월 d일</translation></message>
<message><source>dark</source><translation>어둡게</translation></message>
<message><source>day {}</source><translation>{}일</translation></message>
<message><source>dd MMM</source><translation>M월 d일</translation></message>
<message><source>dd MMM yyyy</source><translation>yyyy년 M월 d일</translation></message>
<message><source>dddd, d MMMM yyyy</source><translation>yyyy년 M월 d일 dddd</translation></message>
<message><source>draft</source><translation>초안</translation></message>
<message><source>duplicate</source><translation>중복</translation></message>
<message><source>elaborated by</source><translation>보충됨</translation></message>
<message><source>elaborates</source><translation>보충</translation></message>
<message><source>episodic</source><translation>사건</translation></message>
<message><source>estimates are off by {} on average</source><translation>추정 오차 평균 {}</translation></message>
<message><source>exact facts</source><translation>정확한 사실</translation></message>
<message><source>failure</source><translation>실패</translation></message>
<message><source>finish</source><translation>마침</translation></message>
<message><source>finished</source><translation>마침</translation></message>
<message><source>from the next start</source><translation>다음 실행부터 적용</translation></message>
<message><source>from the sample</source><translation>예제에서</translation></message>
<message><source>from this vault</source><translation>이 저장소에서</translation></message>
<message><source>going in circles</source><translation>제자리걸음</translation></message>
<message><source>had a strategy written</source><translation>전략이 작성됨</translation></message>
<message><source>if Ollama here has a model that sees</source><translation>이 컴퓨터의 Ollama에 비전 모델이 있을 때</translation></message>
<message><source>if the server takes several</source><translation>서버가 여러 요청을 받을 때</translation></message>
<message><source>in an episode that succeeded</source><translation>성공한 에피소드에 속함</translation></message>
<message><source>in the background</source><translation>백그라운드에서</translation></message>
<message><source>its text has changed since</source><translation>그 뒤로 내용이 바뀜</translation></message>
<message><source>keywords</source><translation>키워드</translation></message>
<message><source>last archived first</source><translation>최근에 보관한 순</translation></message>
<message><source>left out</source><translation>제외됨</translation></message>
<message><source>light</source><translation>밝게</translation></message>
<message><source>manifest</source><translation>목차</translation></message>
<message><source>mentioned by</source><translation>언급됨</translation></message>
<message><source>mentions</source><translation>언급</translation></message>
<message><source>merge</source><translation>합치기</translation></message>
<message><source>model</source><translation>모델</translation></message>
<message><source>month {}</source><translation>{}월</translation></message>
<message><source>name</source><translation>이름</translation></message>
<message><source>never</source><translation>안 함</translation></message>
<message><source>newest first</source><translation>최신순</translation></message>
<message><source>no description</source><translation>설명 없음</translation></message>
<message><source>out of steps</source><translation>단계 소진</translation></message>
<message><source>out of tokens</source><translation>토큰 소진</translation></message>
<message><source>person</source><translation>사람</translation></message>
<message><source>pinned</source><translation>고정됨</translation></message>
<message><source>procedural</source><translation>방법</translation></message>
<message><source>record</source><translation>기록</translation></message>
<message><source>refine</source><translation>다듬기</translation></message>
<message><source>refined</source><translation>다듬음</translation></message>
<message><source>replace</source><translation>대체</translation></message>
<message><source>replaced {}</source><translation>{} 대체됨</translation></message>
<message><source>retired {}</source><translation>{} 폐기됨</translation></message>
<message><source>review</source><translation>검토</translation></message>
<message><source>reward {}</source><translation>보상 {}</translation></message>
<message><source>same topic</source><translation>같은 주제</translation></message>
<message><source>search</source><translation>검색</translation></message>
<message><source>seconds of silence</source><translation>초 동안 응답이 없을 때</translation></message>
<message><source>semantic</source><translation>사실</translation></message>
<message><source>server</source><translation>서버</translation></message>
<message><source>shared with agents</source><translation>에이전트와 공유됨</translation></message>
<message><source>similar</source><translation>유사</translation></message>
<message><source>since {}</source><translation>{}부터</translation></message>
<message><source>skip</source><translation>건너뛰기</translation></message>
<message><source>source</source><translation>출처</translation></message>
<message><source>speaker</source><translation>말한 사람</translation></message>
<message><source>sql</source><translation>SQL</translation></message>
<message><source>stale</source><translation>오래됨</translation></message>
<message><source>state</source><translation>상태</translation></message>
<message><source>subtopic</source><translation>하위 주제</translation></message>
<message><source>success</source><translation>성공</translation></message>
<message><source>system</source><translation>시스템</translation></message>
<message><source>tag</source><translation>태그</translation></message>
<message><source>tags</source><translation>태그</translation></message>
<message><source>test</source><translation>시험</translation></message>
<message><source>text</source><translation>내용</translation></message>
<message><source>the agent asked</source><translation>에이전트가 요청함</translation></message>
<message><source>the agent was stuck</source><translation>에이전트가 막힘</translation></message>
<message><source>the latest {} shown</source><translation>최근 {}개 표시</translation></message>
<message><source>the same</source><translation>같음</translation></message>
<message><source>time</source><translation>시각</translation></message>
<message><source>topic</source><translation>주제</translation></message>
<message><source>type</source><translation>종류</translation></message>
<message><source>undone</source><translation>취소됨</translation></message>
<message><source>unmarked</source><translation>표시 안 함</translation></message>
<message><source>unsupported</source><translation>근거 없음</translation></message>
<message><source>until {}</source><translation>{}까지</translation></message>
<message><source>updated by</source><translation>갱신됨</translation></message>
<message><source>updates</source><translation>갱신</translation></message>
<message><source>with your own words added</source><translation>입력한 문장을 덧붙임</translation></message>
<message><source>within the filter: {}</source><translation>필터 안에서: {}</translation></message>
<message><source>workspace</source><translation>작업 공간</translation></message>
<message><source>year {}</source><translation>{}년</translation></message>
<message><source>you marked it not relevant</source><translation>관련 없다고 표시함</translation></message>
<message><source>you marked it relevant</source><translation>관련 있다고 표시함</translation></message>
<message><source>your {}</source><translation>내 {}</translation></message>
<message><source>{}
Click to set up.</source><translation>{}
클릭해서 설정하세요.</translation></message>
<message><source>{} + {} tokens</source><translation>토큰 {} + {}개</translation></message>
<message><source>{} Masking puts {} in their place in the export. The vault keeps them.</source><translation>{} 가리기를 선택하면 내보낸 파일에는 그 자리에 {} 표시가 들어갑니다. 저장소에는 그대로 남습니다.</translation></message>
<message><source>{} Skipped {}{}:</source><translation>{} {}개 건너뜀{}:</translation></message>
<message><source>{} a note: {} for {}.</source><translation>노트 하나에 {0}, {2}에 {1} 걸립니다.</translation></message>
<message><source>{} and {}</source><translation>{}, {}</translation></message>
<message><source>{} cannot be made ({}).</source><translation>{} 폴더를 만들 수 없습니다({}).</translation></message>
<message><source>{} cannot be read ({}).</source><translation>{} 폴더를 읽을 수 없습니다({}).</translation></message>
<message><source>{} changed by advice</source><translation>조언으로 {}번 바뀜</translation></message>
<message><source>{} cited</source><translation>{}개 인용</translation></message>
<message><source>{} column</source><translation>{} 열</translation></message>
<message><source>{} entries</source><translation>항목 {}개</translation></message>
<message><source>{} failed</source><translation>실패 {}개</translation></message>
<message><source>{} found</source><translation>{}개 찾음</translation></message>
<message><source>{} in your downloads is an export from {}.</source><translation>다운로드 폴더의 {} 파일은 {}에서 내보낸 기록입니다.</translation></message>
<message><source>{} in {}</source><translation>{1}, {0}</translation></message>
<message><source>{} is downloaded.</source><translation>{} 모델을 내려받았습니다.</translation></message>
<message><source>{} is not a vault, and was left as it is. To start one, choose “New vault”; to read conversations from it, choose “Import”.</source><translation>{} 폴더는 저장소가 아니어서 그대로 두었습니다. 새로 만들려면 “새 저장소”를, 대화를 읽어 오려면 “가져오기”를 선택하세요.</translation></message>
<message><source>{} is not there; it was moved, or its disk is away.</source><translation>{} 폴더가 없습니다. 옮겨졌거나 디스크가 연결되어 있지 않습니다.</translation></message>
<message><source>{} is ready to write your notes, on this computer.</source><translation>{} 모델이 이 컴퓨터에서 노트를 쓸 준비가 되었습니다.</translation></message>
<message><source>{} judged</source><translation>{}개 평가</translation></message>
<message><source>{} left to embed</source><translation>임베딩할 항목 {}개 남음</translation></message>
<message><source>{} links </source><translation>연결 {}개 </translation></message>
<message><source>{} memories</source><translation>기억 {}개</translation></message>
<message><source>{} memories judged for each, of {} found</source><translation>질문마다 찾은 기억 {1}개 중 {0}개 평가</translation></message>
<message><source>{} more; type to find them.</source><translation>{}개가 더 있습니다. 입력해서 찾으세요.</translation></message>
<message><source>{} new of {}</source><translation>{1} 중 {0}개가 새 것</translation></message>
<message><source>{} newer hidden</source><translation>새 대화 {}개 숨김</translation></message>
<message><source>{} of {}</source><translation>{1} 중 {0}</translation></message>
<message><source>{} of {} notes</source><translation>노트 {1}개 중 {0}개</translation></message>
<message><source>{} of {} read</source><translation>{1} 중 {0}개 읽음</translation></message>
<message><source>{} read</source><translation>{}개 읽음</translation></message>
<message><source>{} selected</source><translation>{} 선택됨</translation></message>
<message><source>{} shared</source><translation>{}개 공유됨</translation></message>
<message><source>{} skipped</source><translation>{}개 건너뜀</translation></message>
<message><source>{} succeeded</source><translation>성공 {}개</translation></message>
<message><source>{} tokens</source><translation>토큰 {}개</translation></message>
<message><source>{} unmarked</source><translation>표시 안 함 {}개</translation></message>
<message><source>{} will write your notes. {}.</source><translation>{} 모델이 노트를 씁니다. {}.</translation></message>
<message><source>{} wrote</source><translation>{}의 결과</translation></message>
<message><source>{} {} of {}</source><translation>{2}개 중 {1}개 {0}</translation></message>
<message><source>{}, {} left</source><translation>{}, {} 남음</translation></message>
<message><source>{}: {}. Double-click to list them.</source><translation>{}: {}. 두 번 클릭하면 목록을 봅니다.</translation></message>
<message><source>{}th</source><translation>{}번째</translation></message>
<message><source>“{}” is taken in that folder; choose another name.</source><translation>그 폴더에 “{}” 이름이 이미 있습니다. 다른 이름을 골라 주세요.</translation></message>
</context><context><name>engine</name><message><source>A budget must allow at least one step and one token.</source><translation>예산은 단계 하나와 토큰 하나 이상이어야 합니다.</translation></message>
<message><source>A key goes only to a server whose address ends in /v1.</source><translation>키는 주소가 /v1로 끝나는 서버에만 보냅니다.</translation></message>
<message><source>A later import leaves it out.</source><translation>나중에 다시 가져와도 제외됩니다.</translation></message>
<message><source>A merge takes from 2 to {} notes.</source><translation>노트는 2개에서 {}개까지 합칠 수 있습니다.</translation></message>
<message><source>A note can hold at most 5 MB of text.</source><translation>노트에는 텍스트를 5MB까지 담을 수 있습니다.</translation></message>
<message><source>A note cannot be linked to itself.</source><translation>노트를 자기 자신과 연결할 수 없습니다.</translation></message>
<message><source>A note in which a program keeps a value cannot be merged.</source><translation>프로그램이 값을 저장해 둔 노트는 합칠 수 없습니다.</translation></message>
<message><source>A note needs some text.</source><translation>노트 내용을 입력해 주세요.</translation></message>
<message><source>A note's fields are {}; not {}.</source><translation>노트의 필드는 {}입니다. {} 필드는 없습니다.</translation></message>
<message><source>A page's own text has at most {} characters.</source><translation>페이지의 내 글은 {}자까지 쓸 수 있습니다.</translation></message>
<message><source>A quote is no longer in the transcript.</source><translation>인용문이 이제 대화에 없습니다.</translation></message>
<message><source>A tag needs some text.</source><translation>태그 내용을 입력해 주세요.</translation></message>
<message><source>A title has at most {} characters.</source><translation>제목은 {}자까지 쓸 수 있습니다.</translation></message>
<message><source>A topic has no aliases; rename it instead.</source><translation>주제에는 다른 이름을 붙일 수 없습니다. 이름을 바꿔 주세요.</translation></message>
<message><source>A workspace entry can be merged only with other facts there.</source><translation>작업 공간 항목은 그곳의 다른 사실하고만 합칠 수 있습니다.</translation></message>
<message><source>A {} has at most {} characters.</source><translation>{}은(는) {}자까지 쓸 수 있습니다.</translation></message>
<message><source>A {} is not text or a number.</source><translation>{} 값은 텍스트나 숫자가 아닙니다.</translation></message>
<message><source>AdaMEM-HIGH</source><translation>AdaMEM-HIGH</translation></message>
<message><source>AdaMEM-LOW</source><translation>AdaMEM-LOW</translation></message>
<message><source>Added later</source><translation>나중에 추가됨</translation></message>
<message><source>Added later turns</source><translation>이후 메시지 추가</translation></message>
<message><source>Added to the workspace</source><translation>작업 공간에 추가</translation></message>
<message><source>Adopted: {} against {} of {} probes</source><translation>채택: 시험 질문 {2}개에서 {0} 대 {1}</translation></message>
<message><source>An episode needs at least one step.</source><translation>에피소드에는 단계가 하나 이상 필요합니다.</translation></message>
<message><source>Another process holds the vault {} and does not answer.</source><translation>다른 프로세스가 {} 저장소를 잡고 있고 응답하지 않습니다.</translation></message>
<message><source>Another process holds the vault {} and does not let go.</source><translation>다른 프로세스가 {} 저장소를 잡고 놓지 않습니다.</translation></message>
<message><source>Another release has this vault open; close it, or run “amem stop”.</source><translation>다른 버전의 앱이 이 저장소를 열고 있습니다. 그 앱을 닫거나 “amem stop”을 실행하세요.</translation></message>
<message><source>Archived a workspace entry</source><translation>작업 공간 항목 보관</translation></message>
<message><source>Archived an example</source><translation>예시 보관</translation></message>
<message><source>Archived {}</source><translation>{} 보관</translation></message>
<message><source>Archiving</source><translation>아카이브를 만드는 중</translation></message>
<message><source>Arranging notes</source><translation>노트를 배치하는 중</translation></message>
<message><source>Automatic</source><translation>자동</translation></message>
<message><source>Backing up the vault as it is</source><translation>현재 저장소를 백업하는 중</translation></message>
<message><source>Before a restore</source><translation>복원 전</translation></message>
<message><source>Before an update</source><translation>업데이트 전</translation></message>
<message><source>But it gave way to later evidence, repeated another piece or did not fit the prompt.</source><translation>하지만 더 나중의 근거에 밀렸거나, 다른 근거와 겹쳤거나, 프롬프트에 들어가지 못했습니다.</translation></message>
<message><source>Cancelled.</source><translation>취소했습니다.</translation></message>
<message><source>Cannot import {}: {}.</source><translation>{} 파일을 가져올 수 없습니다: {}.</translation></message>
<message><source>Cannot restore {}: it has {}.</source><translation>{} 파일을 복원할 수 없습니다: {}.</translation></message>
<message><source>Cannot restore {}: it is damaged ({}).</source><translation>{} 파일이 손상되어 복원할 수 없습니다({}).</translation></message>
<message><source>Cannot restore {}: it unpacks to more than 20 GB.</source><translation>{} 파일을 복원할 수 없습니다. 압축을 풀면 20GB를 넘습니다.</translation></message>
<message><source>Changed a link</source><translation>연결 변경</translation></message>
<message><source>Changed the assistant's instructions</source><translation>답변 지침 변경</translation></message>
<message><source>Checking the archive</source><translation>아카이브를 확인하는 중</translation></message>
<message><source>Checking the backup</source><translation>백업을 확인하는 중</translation></message>
<message><source>Checking the download</source><translation>내려받은 파일을 확인하는 중</translation></message>
<message><source>Choose a conversation, a speaker, a note or other text to erase.</source><translation>지울 대화, 말한 사람, 노트 또는 단어를 선택해 주세요.</translation></message>
<message><source>Choose a file or a folder to import.</source><translation>가져올 파일이나 폴더를 선택해 주세요.</translation></message>
<message><source>Chosen notes can be exported as Markdown or GraphML.</source><translation>선택한 노트는 마크다운이나 GraphML로 내보낼 수 있습니다.</translation></message>
<message><source>Cited</source><translation>인용됨</translation></message>
<message><source>Closing the vault</source><translation>저장소를 닫는 중</translation></message>
<message><source>Copying pictures and documents</source><translation>사진과 문서를 복사하는 중</translation></message>
<message><source>Days cannot be left out with a minus; use before: or after:.</source><translation>날짜는 빼기 기호로 제외할 수 없습니다. before:나 after:를 쓰세요.</translation></message>
<message><source>Describe the state that the agent is in.</source><translation>에이전트의 현재 상태를 적어 주세요.</translation></message>
<message><source>Describing pictures</source><translation>사진을 설명하는 중</translation></message>
<message><source>Downloading</source><translation>내려받는 중</translation></message>
<message><source>Drafted {}</source><translation>{} 초안 작성</translation></message>
<message><source>Drafts go with their import; revert that instead.</source><translation>초안은 가져오기와 함께 취소됩니다. 가져오기를 되돌려 주세요.</translation></message>
<message><source>Edited the {} of a note</source><translation>노트의 {} 편집</translation></message>
<message><source>Edits came back from {}.</source><translation>{}에서 고친 내용을 반영했습니다.</translation></message>
<message><source>Embedding</source><translation>임베딩 중</translation></message>
<message><source>Episodes: {} added ({} successful), {} already present.</source><translation>에피소드 {}개를 추가했습니다(성공 {}개). {}개는 이미 있습니다.</translation></message>
<message><source>Epochs and rank start at 1; a learning rate is below 1.</source><translation>에포크와 랭크는 1 이상, 학습률은 1 미만이어야 합니다.</translation></message>
<message><source>Erased {}</source><translation>{} 영구 삭제</translation></message>
<message><source>Erasing from the Markdown folders</source><translation>마크다운 폴더에서 지우는 중</translation></message>
<message><source>Erasing from the backups</source><translation>백업에서 지우는 중</translation></message>
<message><source>Erasing from the vault</source><translation>저장소에서 지우는 중</translation></message>
<message><source>Every conversation was left out.</source><translation>모든 대화가 제외되었습니다.</translation></message>
<message><source>Evolved a note</source><translation>노트 진화</translation></message>
<message><source>Export to a folder other than the vault's own.</source><translation>저장소 폴더가 아닌 다른 폴더로 내보내 주세요.</translation></message>
<message><source>Exporting</source><translation>내보내는 중</translation></message>
<message><source>Finding clusters</source><translation>군집을 찾는 중</translation></message>
<message><source>Finding neighbours</source><translation>이웃을 찾는 중</translation></message>
<message><source>Finding the subjects</source><translation>주제를 찾는 중</translation></message>
<message><source>Finding what goes with it</source><translation>함께 지워질 것을 찾는 중</translation></message>
<message><source>Fine-tuning needs at least two successful episodes in which a strategy changed an action; run more games with AdaMEM.</source><translation>미세 조정에는 전략이 행동을 바꾼 성공 에피소드가 둘 이상 필요합니다. AdaMEM으로 게임을 더 실행해 주세요.</translation></message>
<message><source>Finished after {} and {}, with {}.</source><translation>{}, {}을(를) 쓰고 마쳤습니다. {}.</translation></message>
<message><source>From {} of {}</source><translation>{1} 중 {0}개 참고</translation></message>
<message><source>Gave a topic its own name back</source><translation>주제 이름을 원래대로 되돌림</translation></message>
<message><source>Give at least {} letters of the text to erase.</source><translation>지울 말을 {}자 이상 입력해 주세요.</translation></message>
<message><source>Give the other name.</source><translation>다른 이름을 입력해 주세요.</translation></message>
<message><source>Give the server's address; Ollama's own is {}.</source><translation>서버 주소를 입력해 주세요. Ollama의 기본 주소는 {}입니다.</translation></message>
<message><source>Handing it to Ollama</source><translation>Ollama에 넘기는 중</translation></message>
<message><source>Imported {} from {}</source><translation>{1}에서 {0} 가져옴</translation></message>
<message><source>Imported {} {}</source><translation>{} 가져옴 {}</translation></message>
<message><source>Indexing</source><translation>색인하는 중</translation></message>
<message><source>Indexing episodes</source><translation>에피소드를 색인하는 중</translation></message>
<message><source>Install Tesseract, with its Korean data, to search the text in pictures.</source><translation>사진 속 글자를 검색하려면 Tesseract와 한국어 데이터를 설치해 주세요.</translation></message>
<message><source>Instructions</source><translation>지침</translation></message>
<message><source>It came into the vault after this question was asked.</source><translation>이 질문을 한 뒤에 저장소에 들어왔습니다.</translation></message>
<message><source>It came {}, and only {} were read.</source><translation>최종 순위는 {}였고, {}개만 읽었습니다.</translation></message>
<message><source>It came {}.</source><translation>최종 순위는 {}였습니다.</translation></message>
<message><source>It is not there now, and will be read when it is back.</source><translation>지금은 그 위치에 없습니다. 돌아오면 읽습니다.</translation></message>
<message><source>It is not there now.</source><translation>지금은 그 위치에 없습니다.</translation></message>
<message><source>It is stored, but not yet in the workspace. {}</source><translation>저장했지만 아직 작업 공간에는 없습니다. {}</translation></message>
<message><source>It is stored, but the model made no workspace entry of it.</source><translation>저장했지만 모델이 작업 공간 항목을 만들지 않았습니다.</translation></message>
<message><source>It was among the evidence, but the answer does not cite it.</source><translation>근거에는 들어갔지만 답변에 인용되지 않았습니다.</translation></message>
<message><source>It was never judged, since its score was estimated at {}.</source><translation>점수가 {}점으로 추정되어 평가하지 않았습니다.</translation></message>
<message><source>It was not dropped: the answer cites it.</source><translation>빠지지 않았습니다. 답변에 인용되었습니다.</translation></message>
<message><source>It was: {}</source><translation>이전 답변: {}</translation></message>
<message><source>It would hold {} (keys, tokens or passwords).</source><translation>{}(키, 토큰, 비밀번호)가 들어가게 됩니다.</translation></message>
<message><source>Its earlier file is kept as {}.</source><translation>이전 파일은 {}에 남겨 두었습니다.</translation></message>
<message><source>Its file cannot be read ({}).</source><translation>설정 파일을 읽을 수 없습니다({}).</translation></message>
<message><source>Its file has comments or a fault, so add it by hand.</source><translation>설정 파일에 주석이나 오류가 있으니 직접 추가해 주세요.</translation></message>
<message><source>Java did not start; install a Java runtime, 8 or later.</source><translation>Java가 시작되지 않았습니다. Java 8 이상을 설치해 주세요.</translation></message>
<message><source>Judged less relevant</source><translation>관련이 적다고 평가됨</translation></message>
<message><source>Judging</source><translation>평가 중</translation></message>
<message><source>Later changes have replaced all that this one wrote.</source><translation>이 변경이 쓴 내용은 모두 이후의 변경으로 대체되었습니다.</translation></message>
<message><source>Later: “{}”</source><translation>나중에 한 말: “{}”</translation></message>
<message><source>Left to read: {}.</source><translation>{}이(가) 남았습니다.</translation></message>
<message><source>Linked a note to {}</source><translation>노트를 {}와 연결</translation></message>
<message><source>Linked two notes</source><translation>두 노트 연결</translation></message>
<message><source>Loading UMAP</source><translation>UMAP을 불러오는 중</translation></message>
<message><source>Loading the judge</source><translation>평가 모델을 불러오는 중</translation></message>
<message><source>Loading the model</source><translation>모델을 불러오는 중</translation></message>
<message><source>Locked the {} of a note</source><translation>노트의 {} 잠금</translation></message>
<message><source>Looking for the model</source><translation>모델을 찾는 중</translation></message>
<message><source>Made by you</source><translation>직접 만듦</translation></message>
<message><source>Marked a fact as still true</source><translation>여전히 사실이라고 표시</translation></message>
<message><source>Marked an answer good</source><translation>좋은 답변으로 표시</translation></message>
<message><source>Marked {}: {}</source><translation>{} 표시: {}</translation></message>
<message><source>Measuring</source><translation>측정 중</translation></message>
<message><source>Merged workspace entries</source><translation>작업 공간 항목 합침</translation></message>
<message><source>Merged {}</source><translation>{} 합침</translation></message>
<message><source>Merged “{}” into the page “{}”</source><translation>“{}” 이름을 “{}” 페이지에 합침</translation></message>
<message><source>Merging</source><translation>합치는 중</translation></message>
<message><source>Name an embedder: english, multilingual or another model.</source><translation>임베딩 모델을 지정해 주세요: english, multilingual 또는 다른 모델.</translation></message>
<message><source>Named a topic “{}”</source><translation>주제 이름을 “{}”(으)로 변경</translation></message>
<message><source>New: {}</source><translation>새 내용: {}</translation></message>
<message><source>No conversation is called “{}”.</source><translation>“{}” 대화가 없습니다.</translation></message>
<message><source>No game of the {} fold is left unplayed.</source><translation>{} 묶음에는 남은 게임이 없습니다.</translation></message>
<message><source>No longer cited: {}</source><translation>더는 인용되지 않음: {}</translation></message>
<message><source>No memory</source><translation>기억 없음</translation></message>
<message><source>No note has the tag “{}”.</source><translation>“{}” 태그가 달린 노트가 없습니다.</translation></message>
<message><source>No note is called “{}”.</source><translation>“{}” 노트가 없습니다.</translation></message>
<message><source>No page is called “{}”.</source><translation>“{}” 페이지가 없습니다.</translation></message>
<message><source>No server answers at {}.</source><translation>{}에서 응답하는 서버가 없습니다.</translation></message>
<message><source>Nobody in this vault is called “{}”.</source><translation>이 저장소에 이름이 “{}”인 사람이 없습니다.</translation></message>
<message><source>Nobody is called “{}”.</source><translation>이름이 “{}”인 사람이 없습니다.</translation></message>
<message><source>Not adopted: {} against {} of {} probes</source><translation>채택 안 함: 시험 질문 {2}개에서 {0} 대 {1}</translation></message>
<message><source>Not found</source><translation>검색되지 않음</translation></message>
<message><source>Not reranked. {}</source><translation>순위를 다시 매기지 않았습니다. {}</translation></message>
<message><source>Not worth judging</source><translation>평가 대상이 아님</translation></message>
<message><source>Note {} is not a fact.</source><translation>{}번 노트는 사실이 아닙니다.</translation></message>
<message><source>Nothing has been exported to {}.</source><translation>{}에 내보낸 것이 없습니다.</translation></message>
<message><source>Nothing scored it.</source><translation>점수를 받지 못했습니다.</translation></message>
<message><source>Ollama could not reach its library to download {}; check the connection.</source><translation>Ollama가 {} 모델을 받으려고 했지만 라이브러리에 접속하지 못했습니다. 연결을 확인해 주세요.</translation></message>
<message><source>Ollama did not take the model ({}); it is kept as {}.</source><translation>Ollama가 모델을 받지 않았습니다({}). 모델은 {}에 남아 있습니다.</translation></message>
<message><source>Ollama has a model {} already; choose another name.</source><translation>Ollama에 {} 모델이 이미 있습니다. 다른 이름을 골라 주세요.</translation></message>
<message><source>Ollama is not running at {}; start it, or install it from ollama.com.</source><translation>{}에서 Ollama가 실행 중이 아닙니다. Ollama를 실행하거나 ollama.com에서 설치해 주세요.</translation></message>
<message><source>Ollama {}; run “ollama pull {}”.</source><translation>Ollama에 {}. “ollama pull {}”을 실행하세요.</translation></message>
<message><source>Ollama's library has no model named {}; see ollama.com/library.</source><translation>Ollama 라이브러리에 {} 모델이 없습니다. ollama.com/library를 확인하세요.</translation></message>
<message><source>One says all that the other does.</source><translation>한쪽이 다른 쪽의 내용을 모두 담고 있습니다.</translation></message>
<message><source>Only Ollama's own API takes new models; /v1 does not.</source><translation>새 모델은 Ollama의 자체 API로만 받을 수 있고 /v1로는 받을 수 없습니다.</translation></message>
<message><source>Only SmolLM2 models can be tuned here; for another, train on the steps that “amem episodes export --training” writes.</source><translation>여기서는 SmolLM2 모델만 조정할 수 있습니다. 다른 모델은 “amem episodes export --training”이 내보낸 단계로 학습하세요.</translation></message>
<message><source>Only a map can be compared: choose UMAP or t-SNE.</source><translation>지도만 비교할 수 있습니다. UMAP이나 t-SNE를 선택하세요.</translation></message>
<message><source>Only an answer can be kept as an example.</source><translation>답변만 예시로 남길 수 있습니다.</translation></message>
<message><source>Only an answer with sources can be saved.</source><translation>출처가 있는 답변만 저장할 수 있습니다.</translation></message>
<message><source>Others ranked higher</source><translation>다른 기억에 밀림</translation></message>
<message><source>Parallel requests must be a number from 1 to {}.</source><translation>동시 요청 수는 1에서 {} 사이여야 합니다.</translation></message>
<message><source>Placing the other notes</source><translation>나머지 노트를 배치하는 중</translation></message>
<message><source>Playing games needs Java; install a Java runtime, 8 or later.</source><translation>게임을 하려면 Java가 필요합니다. Java 8 이상을 설치해 주세요.</translation></message>
<message><source>Playing {}: {}</source><translation>{} 게임 중: {}</translation></message>
<message><source>Read a file</source><translation>파일 읽음</translation></message>
<message><source>Read, but not cited</source><translation>읽었지만 인용하지 않음</translation></message>
<message><source>Reading</source><translation>읽는 중</translation></message>
<message><source>Reading notes</source><translation>노트를 읽는 중</translation></message>
<message><source>Reading pictures and documents</source><translation>사진과 문서를 읽는 중</translation></message>
<message><source>Reading the conversations</source><translation>대화를 읽는 중</translation></message>
<message><source>Reading the evidence</source><translation>근거를 읽는 중</translation></message>
<message><source>Reading walkthroughs</source><translation>모범 풀이를 읽는 중</translation></message>
<message><source>Reading {}</source><translation>{} 읽는 중</translation></message>
<message><source>Recorded an episode of {}</source><translation>{}의 에피소드 기록</translation></message>
<message><source>Recorded an exact fact</source><translation>정확한 사실 기록</translation></message>
<message><source>Refined a note</source><translation>노트 다듬음</translation></message>
<message><source>Refining</source><translation>다듬는 중</translation></message>
<message><source>Regrouped {} into {}</source><translation>{}을(를) {}로 다시 묶음</translation></message>
<message><source>Remembering</source><translation>기억하는 중</translation></message>
<message><source>Removed a link</source><translation>연결 삭제</translation></message>
<message><source>Removed {}</source><translation>{} 삭제</translation></message>
<message><source>Renamed a conversation</source><translation>대화 이름 변경</translation></message>
<message><source>Replaced a changed fact</source><translation>바뀐 사실 대체</translation></message>
<message><source>Restored {}</source><translation>{} 복원</translation></message>
<message><source>Restoring</source><translation>복원하는 중</translation></message>
<message><source>Retired a fact</source><translation>사실 폐기</translation></message>
<message><source>Reverted: {}</source><translation>되돌림: {}</translation></message>
<message><source>Reworded a workspace entry</source><translation>작업 공간 항목 고쳐 씀</translation></message>
<message><source>Rewriting the strategy</source><translation>전략을 고쳐 쓰는 중</translation></message>
<message><source>Said in Ask</source><translation>묻기에서 한 말</translation></message>
<message><source>Saved an answer</source><translation>답변 저장</translation></message>
<message><source>Say what should be different.</source><translation>무엇이 달라져야 하는지 적어 주세요.</translation></message>
<message><source>Say what to look for.</source><translation>찾을 내용을 입력해 주세요.</translation></message>
<message><source>Say what to remember in at most 400 letters, or 130 in Korean.</source><translation>기억할 내용은 한글 130자, 영문 400자 이내로 적어 주세요.</translation></message>
<message><source>Search by meaning starts once a first import has downloaded the embedding model.</source><translation>의미 검색은 처음 가져올 때 임베딩 모델을 내려받은 뒤부터 됩니다.</translation></message>
<message><source>Search found it {}.</source><translation>검색에서 {}로 나왔습니다.</translation></message>
<message><source>Search left it out of the {} candidates.</source><translation>검색 후보 {}개에 들지 못했습니다.</translation></message>
<message><source>Searched by keywords alone. {}</source><translation>키워드로만 검색했습니다. {}</translation></message>
<message><source>Searching</source><translation>검색 중</translation></message>
<message><source>Separated “{}” from the page “{}”</source><translation>“{}” 이름을 “{}” 페이지에서 분리</translation></message>
<message><source>Several episodes have the id {}; give one of {}.</source><translation>ID가 {}인 에피소드가 여럿입니다. {} 중 하나를 지정하세요.</translation></message>
<message><source>So does the name in {} by others.</source><translation>다른 사람의 {}에 나오는 이름도 남습니다.</translation></message>
<message><source>Some of these notes changed meanwhile; try again.</source><translation>그사이 일부 노트가 바뀌었습니다. 다시 시도해 주세요.</translation></message>
<message><source>Split a note</source><translation>노트 나눔</translation></message>
<message><source>Starting</source><translation>시작하는 중</translation></message>
<message><source>Static retrieval</source><translation>고정 검색</translation></message>
<message><source>Stopped, {}, after {} and {}, with {}.</source><translation>{} 때문에 멈췄습니다. {}, {}, {}.</translation></message>
<message><source>Storing</source><translation>저장하는 중</translation></message>
<message><source>Summarise</source><translation>요약</translation></message>
<message><source>Summary of everything</source><translation>전체 요약</translation></message>
<message><source>Summary of {}</source><translation>{} 요약</translation></message>
<message><source>Tagged {} “{}”</source><translation>{}에 “{}” 태그 추가</translation></message>
<message><source>Taking facts from notes</source><translation>노트에서 사실을 모으는 중</translation></message>
<message><source>That action is not possible.</source><translation>할 수 없는 행동입니다.</translation></message>
<message><source>That change has been taken back already.</source><translation>이미 되돌린 변경입니다.</translation></message>
<message><source>That entry was changed meanwhile.</source><translation>그사이 그 항목이 바뀌었습니다.</translation></message>
<message><source>That is not an alias of this page.</source><translation>이 페이지의 다른 이름이 아닙니다.</translation></message>
<message><source>That is not in your history.</source><translation>기록에 없는 내용입니다.</translation></message>
<message><source>That memory is no longer in this vault.</source><translation>그 기억은 이제 이 저장소에 없습니다.</translation></message>
<message><source>That message has left the vault.</source><translation>그 메시지는 이제 저장소에 없습니다.</translation></message>
<message><source>That page no longer exists.</source><translation>그 페이지는 이제 없습니다.</translation></message>
<message><source>That topic no longer exists.</source><translation>그 주제는 이제 없습니다.</translation></message>
<message><source>The answer was empty.</source><translation>답변이 비어 있었습니다.</translation></message>
<message><source>The archive {} has format {}, but this release reads up to {}; update A-MEM Desktop to restore it.</source><translation>{} 아카이브는 형식 {}인데 이 버전은 {}까지만 읽습니다. 복원하려면 A-MEM Desktop을 업데이트하세요.</translation></message>
<message><source>The automatic backup failed. {}</source><translation>자동 백업에 실패했습니다. {}</translation></message>
<message><source>The backup {} is damaged or too new; {}.</source><translation>백업 {} 파일이 손상되었거나 더 새로운 형식입니다. {}.</translation></message>
<message><source>The connection to the server broke during the reply.</source><translation>응답 도중에 서버 연결이 끊겼습니다.</translation></message>
<message><source>The context broke off in mid-sentence.</source><translation>맥락이 문장 도중에 끊겼습니다.</translation></message>
<message><source>The context did not say who is meant.</source><translation>맥락에 누구 이야기인지가 없었습니다.</translation></message>
<message><source>The context gave {} what someone else said.</source><translation>맥락이 다른 사람의 말을 {}의 말로 적었습니다.</translation></message>
<message><source>The context had too little in common with the note's text.</source><translation>맥락이 노트의 내용과 너무 달랐습니다.</translation></message>
<message><source>The context mentioned “{}”, which the note does not.</source><translation>맥락에 노트에 없는 “{}”이(가) 나왔습니다.</translation></message>
<message><source>The disk has no room for {}.</source><translation>디스크에 {} 모델을 둘 공간이 없습니다.</translation></message>
<message><source>The disk is full; free some space and try again. All that was saved before is safe.</source><translation>디스크가 가득 찼습니다. 공간을 확보한 뒤 다시 시도해 주세요. 이미 저장된 내용은 안전합니다.</translation></message>
<message><source>The download of {} was interrupted; start it again to go on from where it stopped.</source><translation>{} 내려받기가 중단되었습니다. 다시 시작하면 멈춘 곳부터 이어집니다.</translation></message>
<message><source>The engine did not start; see {}.</source><translation>엔진이 시작되지 않았습니다. {} 파일을 확인하세요.</translation></message>
<message><source>The engine is still finishing its work.</source><translation>엔진이 아직 작업을 마무리하고 있습니다.</translation></message>
<message><source>The engine keeps stopping; see engine.log in the vault.</source><translation>엔진이 계속 멈춥니다. 저장소의 engine.log를 확인하세요.</translation></message>
<message><source>The engine stopped; all that was finished is saved.</source><translation>엔진이 멈췄습니다. 끝난 작업은 모두 저장되어 있습니다.</translation></message>
<message><source>The episode is not valid Unicode text.</source><translation>에피소드가 올바른 유니코드 텍스트가 아닙니다.</translation></message>
<message><source>The evidence does not have these words, so check the answer against it.</source><translation>근거에 없는 표현이 있으니 답변을 근거와 비교해 보세요.</translation></message>
<message><source>The first strategy</source><translation>첫 전략</translation></message>
<message><source>The game refused: {}</source><translation>게임이 거부했습니다: {}</translation></message>
<message><source>The import could not be stored ({}).</source><translation>가져온 내용을 저장하지 못했습니다({}).</translation></message>
<message><source>The import of that conversation has been taken back.</source><translation>그 대화는 가져오기가 취소되었습니다.</translation></message>
<message><source>The instructions have changed since this was proposed.</source><translation>제안한 뒤로 지침이 바뀌었습니다.</translation></message>
<message><source>The instructions must have from 1 to {} letters, or a third of that in Korean.</source><translation>지침은 영문 기준 1~{}자여야 합니다. 한글은 그 3분의 1까지입니다.</translation></message>
<message><source>The judge gave it {}.</source><translation>평가 모델이 {}점을 주었습니다.</translation></message>
<message><source>The map could not be made (the fit did not converge).</source><translation>지도를 만들지 못했습니다(계산이 수렴하지 않음).</translation></message>
<message><source>The model could write too few probe questions to compare two strategies.</source><translation>모델이 쓴 시험 질문이 너무 적어 두 전략을 비교할 수 없습니다.</translation></message>
<message><source>The model was silent for {} s.</source><translation>모델이 {}초 동안 응답하지 않았습니다.</translation></message>
<message><source>The model's descriptions of {} of them go with them.</source><translation>그중 {}개에 모델이 쓴 설명도 함께 없어집니다.</translation></message>
<message><source>The note has {}, and each part needs at least one.</source><translation>이 노트에는 {}이(가) 있고, 나뉜 부분마다 하나 이상이 필요합니다.</translation></message>
<message><source>The number of hits must be at least 1.</source><translation>결과 수는 1 이상이어야 합니다.</translation></message>
<message><source>The number of notes to refine cannot be negative.</source><translation>다듬을 노트 수는 음수일 수 없습니다.</translation></message>
<message><source>The numbers of games and steps must be at least 1.</source><translation>게임 수와 단계 수는 1 이상이어야 합니다.</translation></message>
<message><source>The process that {} failed ({}).</source><translation>작업 프로세스({})가 실패했습니다({}).</translation></message>
<message><source>The process that {} stopped (exit code {}); the computer may be short of memory.</source><translation>작업 프로세스({})가 멈췄습니다(종료 코드 {}). 메모리가 부족할 수 있습니다.</translation></message>
<message><source>The prompt does not fit the model's context window.</source><translation>프롬프트가 모델의 컨텍스트 창보다 깁니다.</translation></message>
<message><source>The reply did not judge the notes that were offered.</source><translation>응답이 제시된 노트를 판단하지 않았습니다.</translation></message>
<message><source>The reply did not word the sentences that were offered.</source><translation>응답이 제시된 문장을 다루지 않았습니다.</translation></message>
<message><source>The reply had the wrong fields ({}).</source><translation>응답의 필드가 맞지 않습니다({}).</translation></message>
<message><source>The reply timeout must be a number of seconds from {} to {}.</source><translation>응답 제한 시간은 {}초에서 {}초 사이여야 합니다.</translation></message>
<message><source>The reply used a relation that was not offered.</source><translation>응답이 제시되지 않은 관계를 썼습니다.</translation></message>
<message><source>The reply was cut off before its end.</source><translation>응답이 도중에 끊겼습니다.</translation></message>
<message><source>The reply was not valid JSON.</source><translation>응답이 올바른 JSON이 아닙니다.</translation></message>
<message><source>The reward must be a number.</source><translation>보상은 숫자여야 합니다.</translation></message>
<message><source>The rule had nothing in common with the correction.</source><translation>규칙이 고칠 점과 관계가 없었습니다.</translation></message>
<message><source>The same in {}</source><translation>{}에서도 같은 내용</translation></message>
<message><source>The server at {} does not answer as Ollama does. If it is OpenAI-compatible, end its address with /v1.</source><translation>{}의 서버가 Ollama처럼 응답하지 않습니다. OpenAI 호환 서버라면 주소 끝에 /v1을 붙이세요.</translation></message>
<message><source>The server at {} is busy, and asks for a wait of {} s.</source><translation>{}의 서버가 바빠서 {}초 기다려 달라고 합니다.</translation></message>
<message><source>The server at {} is still loading its model.</source><translation>{}의 서버가 아직 모델을 불러오는 중입니다.</translation></message>
<message><source>The server at {} lists no models. {}</source><translation>{}의 서버에 모델이 없습니다. {}</translation></message>
<message><source>The server at {} redirects to {}; if you trust that, make it the address.</source><translation>{}의 서버가 {} 주소로 넘깁니다. 믿을 수 있다면 그 주소를 설정하세요.</translation></message>
<message><source>The server reported “{}”.</source><translation>서버의 보고: “{}”.</translation></message>
<message><source>The server's reply is not in {}'s format.</source><translation>서버의 응답이 {} 형식이 아닙니다.</translation></message>
<message><source>The strategy was empty.</source><translation>전략이 비어 있었습니다.</translation></message>
<message><source>The threshold must be a number.</source><translation>기준값은 숫자여야 합니다.</translation></message>
<message><source>The vault could not be closed cleanly; the disk may be full.</source><translation>저장소를 제대로 닫지 못했습니다. 디스크가 가득 찼을 수 있습니다.</translation></message>
<message><source>The vault could not be {} ({}).</source><translation>저장소 작업({})에 실패했습니다({}).</translation></message>
<message><source>The vault has been closed.</source><translation>저장소가 닫혔습니다.</translation></message>
<message><source>The vault is read-only; allow writing to it, or copy it elsewhere.</source><translation>저장소가 읽기 전용입니다. 쓰기를 허용하거나 다른 곳에 복사해 주세요.</translation></message>
<message><source>The vault names an attachment that it cannot have stored.</source><translation>저장소에 있을 수 없는 첨부 파일 이름이 적혀 있습니다.</translation></message>
<message><source>The vault {} has format {}, but this release reads up to {}; update A-MEM Desktop to open it.</source><translation>{} 저장소는 형식 {}인데 이 버전은 {}까지만 읽습니다. 열려면 A-MEM Desktop을 업데이트하세요.</translation></message>
<message><source>The vault's file is damaged; restore a backup (see “amem backup list”).</source><translation>저장소 파일이 손상되었습니다. 백업을 복원해 주세요(“amem backup list” 참고).</translation></message>
<message><source>The vault's file {} is missing; put it back, or {}.</source><translation>저장소 파일 {}이(가) 없습니다. 제자리에 돌려놓거나 다음을 하세요: {}.</translation></message>
<message><source>The workspace says that already.</source><translation>작업 공간에 이미 있는 내용입니다.</translation></message>
<message><source>The {} model {} could not be loaded; it needs a network connection until it has been downloaded whole ({}).</source><translation>{1} 모델({0})을 불러오지 못했습니다. 모두 내려받을 때까지는 네트워크 연결이 필요합니다({2}).</translation></message>
<message><source>There are no notes of one message to regroup.</source><translation>다시 묶을 메시지 하나짜리 노트가 없습니다.</translation></message>
<message><source>There is no backup “{}”; see “amem backup list”.</source><translation>“{}” 백업이 없습니다. “amem backup list”를 확인하세요.</translation></message>
<message><source>There is no change {} in this vault.</source><translation>이 저장소에 {}번 변경이 없습니다.</translation></message>
<message><source>There is no conversation {} in this vault.</source><translation>이 저장소에 {}번 대화가 없습니다.</translation></message>
<message><source>There is no conversation {}.</source><translation>{}번 대화가 없습니다.</translation></message>
<message><source>There is no episode {}; see “amem episodes list”.</source><translation>{} 에피소드가 없습니다. “amem episodes list”를 확인하세요.</translation></message>
<message><source>There is no game {}; there are {}.</source><translation>{} 게임은 없습니다. 가능한 게임: {}.</translation></message>
<message><source>There is no note {} in this vault.</source><translation>이 저장소에 {}번 노트가 없습니다.</translation></message>
<message><source>There is no operation {}.{}.</source><translation>{}.{} 작업은 없습니다.</translation></message>
<message><source>There is no question {} in this vault.</source><translation>이 저장소에 {}번 질문이 없습니다.</translation></message>
<message><source>There is no successful episode to learn from; import some, or mark their outcomes.</source><translation>배울 만한 성공 에피소드가 없습니다. 가져오거나 결과를 표시해 주세요.</translation></message>
<message><source>There is no such episode in this vault.</source><translation>이 저장소에 그런 에피소드가 없습니다.</translation></message>
<message><source>There is no turn {} in this vault.</source><translation>이 저장소에 {}번 메시지가 없습니다.</translation></message>
<message><source>There is no {} in this vault.</source><translation>이 저장소에 {} 항목이 없습니다.</translation></message>
<message><source>There is no {} {} in this vault.</source><translation>이 저장소에 {} {} 항목이 없습니다.</translation></message>
<message><source>There is nothing to {}.</source><translation>{}할 것이 없습니다.</translation></message>
<message><source>These notes are not linked.</source><translation>두 노트는 연결되어 있지 않습니다.</translation></message>
<message><source>These turns have been imported again since.</source><translation>이 메시지들은 그 뒤에 다시 가져왔습니다.</translation></message>
<message><source>They give different numbers.</source><translation>숫자가 서로 다릅니다.</translation></message>
<message><source>This connection to the vault has been closed.</source><translation>저장소와의 연결이 닫혔습니다.</translation></message>
<message><source>This model gives no log-probabilities, so it cannot be the judge.</source><translation>이 모델은 로그 확률을 주지 않아 평가 모델로 쓸 수 없습니다.</translation></message>
<message><source>This question was not scored by the present judge, and two judges' scores cannot be mixed; ask it again.</source><translation>이 질문은 지금의 평가 모델이 채점하지 않았고, 두 모델의 점수는 섞을 수 없습니다. 다시 물어봐 주세요.</translation></message>
<message><source>This vault is searched in English. For questions in other languages, choose the multilingual embedder in Settings, or run “amem models --embedder multilingual”.</source><translation>이 저장소는 영어로 검색합니다. 다른 언어로 물으려면 설정에서 다국어 임베딩 모델을 고르거나 “amem models --embedder multilingual”을 실행하세요.</translation></message>
<message><source>Took in {} from {}</source><translation>{1}에서 {0} 자동으로 가져옴</translation></message>
<message><source>Took {} from {}.</source><translation>{1}에서 {0}을(를) 가져왔습니다.</translation></message>
<message><source>Training</source><translation>학습 중</translation></message>
<message><source>Training diverged; lower the learning rate.</source><translation>학습이 발산했습니다. 학습률을 낮춰 주세요.</translation></message>
<message><source>Trying the {} strategy</source><translation>전략을 시험하는 중({})</translation></message>
<message><source>Type a model's name, such as {}.</source><translation>{} 같은 모델 이름을 입력해 주세요.</translation></message>
<message><source>Type a question.</source><translation>질문을 입력해 주세요.</translation></message>
<message><source>Undo takes it back.</source><translation>실행 취소로 되돌릴 수 있습니다.</translation></message>
<message><source>Unlocked the {} of a note</source><translation>노트의 {} 잠금 해제</translation></message>
<message><source>Unmarked: {}.</source><translation>결과 표시 없음: {}개.</translation></message>
<message><source>Until the text is embedded, it is found by keywords alone.</source><translation>임베딩이 끝날 때까지는 키워드로만 찾을 수 있습니다.</translation></message>
<message><source>Update the workspace first: a strategy is rewritten from its feedback.</source><translation>먼저 작업 공간을 업데이트해 주세요. 전략은 그 피드백으로 고쳐 씁니다.</translation></message>
<message><source>Waiting to start</source><translation>시작을 기다리는 중</translation></message>
<message><source>Waiting: {}</source><translation>대기 중: {}</translation></message>
<message><source>Was: {} Now: {}</source><translation>이전: {} 지금: {}</translation></message>
<message><source>What was erased cannot be brought back.</source><translation>영구 삭제한 내용은 되돌릴 수 없습니다.</translation></message>
<message><source>What your history said of that has changed since.</source><translation>기록에 있던 그 내용은 그 뒤로 바뀌었습니다.</translation></message>
<message><source>When the vault's file went missing</source><translation>저장소 파일이 사라졌을 때</translation></message>
<message><source>With a new outcome: {}.</source><translation>결과가 바뀜: {}개.</translation></message>
<message><source>Workspace</source><translation>작업 공간</translation></message>
<message><source>Writing</source><translation>쓰는 중</translation></message>
<message><source>Writing a note</source><translation>노트를 쓰는 중</translation></message>
<message><source>Writing a strategy</source><translation>전략을 쓰는 중</translation></message>
<message><source>Writing probe questions</source><translation>시험 질문을 쓰는 중</translation></message>
<message><source>Wrote a note</source><translation>노트 작성</translation></message>
<message><source>Wrote on the page “{}”</source><translation>“{}” 페이지에 글 작성</translation></message>
<message><source>Wrote {} to {}, which has {}.{}</source><translation>{1}에 {0}을(를) 썼습니다({2}).{3}</translation></message>
<message><source>You added it.</source><translation>직접 추가했습니다.</translation></message>
<message><source>You had marked it not relevant for a question like this.</source><translation>비슷한 질문에서 관련 없다고 표시했습니다.</translation></message>
<message><source>You marked it down</source><translation>직접 순위를 낮춤</translation></message>
<message><source>Your history contradicts itself here. Which is right?</source><translation>기록의 내용이 서로 어긋납니다. 어느 쪽이 맞나요?</translation></message>
<message><source>Your history has nothing {}.</source><translation>그 기간({})의 기록이 없습니다.</translation></message>
<message><source>Your note</source><translation>내 노트</translation></message>
<message><source>Your own files and exports stay as they are.</source><translation>원본 파일과 내보낸 파일은 그대로 남습니다.</translation></message>
<message><source>a column must be chosen for the text</source><translation>내용이 든 열을 선택해야 합니다</translation></message>
<message><source>a long run of Base64 in it was left out</source><translation>긴 Base64 부분은 제외했습니다</translation></message>
<message><source>a note</source><translation>노트 1개</translation></message>
<message><source>a revert took all its messages back</source><translation>되돌리기로 모든 메시지가 취소되었습니다</translation></message>
<message><source>about {} days</source><translation>약 {}일</translation></message>
<message><source>about {} h</source><translation>약 {}시간</translation></message>
<message><source>about {} min</source><translation>약 {}분</translation></message>
<message><source>added later</source><translation>나중에 추가됨</translation></message>
<message><source>another address</source><translation>다른</translation></message>
<message><source>at the start</source><translation>시작할 때</translation></message>
<message><source>attachments without their turn</source><translation>메시지가 없는 첨부 파일</translation></message>
<message><source>changes without their model call</source><translation>모델 호출 기록이 없는 변경</translation></message>
<message><source>conversations without their source</source><translation>출처가 없는 대화</translation></message>
<message><source>does not have the model {}</source><translation>{} 모델이 없습니다</translation></message>
<message><source>empty notes</source><translation>빈 노트</translation></message>
<message><source>episodes lost from their history</source><translation>변경 기록에만 남은 에피소드</translation></message>
<message><source>exact facts</source><translation>정확한 사실</translation></message>
<message><source>going in circles</source><translation>제자리걸음</translation></message>
<message><source>has no local model</source><translation>로컬 모델이 없습니다</translation></message>
<message><source>it belongs to no message</source><translation>어느 메시지에도 속하지 않습니다</translation></message>
<message><source>it came with an export, so import it on its own if it is a log</source><translation>내보내기에 딸려 온 파일입니다. 로그라면 따로 가져와 주세요</translation></message>
<message><source>it cannot be read</source><translation>읽을 수 없습니다</translation></message>
<message><source>it cannot be read ({})</source><translation>읽을 수 없습니다({})</translation></message>
<message><source>it changes a part of the chat that is not there</source><translation>대화에 없는 부분을 바꾸는 내용입니다</translation></message>
<message><source>it describes its folder, so import it on its own if it is a note</source><translation>폴더를 설명하는 파일입니다. 노트라면 따로 가져와 주세요</translation></message>
<message><source>it does not exist</source><translation>존재하지 않습니다</translation></message>
<message><source>it has lines under a message that belong to no reply</source><translation>메시지 아래에 어느 답장에도 속하지 않는 줄이 있습니다</translation></message>
<message><source>it has more cells than the table has columns</source><translation>칸이 표의 열보다 많습니다</translation></message>
<message><source>it has no column “{}”, only {}</source><translation>“{}” 열이 없습니다. 있는 열: {}</translation></message>
<message><source>it has no lines of a time, a name and a text between tabs</source><translation>시각, 이름, 내용이 탭으로 나뉜 줄이 없습니다</translation></message>
<message><source>it has no steps</source><translation>단계가 없습니다</translation></message>
<message><source>it has no text</source><translation>내용이 없습니다</translation></message>
<message><source>it has no tool calls</source><translation>도구 호출이 없습니다</translation></message>
<message><source>it has no user or assistant message with text</source><translation>텍스트가 있는 사용자나 어시스턴트 메시지가 없습니다</translation></message>
<message><source>it has no visible message with text</source><translation>텍스트가 있는 보이는 메시지가 없습니다</translation></message>
<message><source>it has no “mapping” of messages</source><translation>메시지의 “mapping”이 없습니다</translation></message>
<message><source>it has over {} million pixels</source><translation>{}백만 화소를 넘습니다</translation></message>
<message><source>it has properties but no text</source><translation>속성만 있고 본문이 없습니다</translation></message>
<message><source>it holds a JSON record of more than {} MB</source><translation>{}MB가 넘는 JSON 레코드가 있습니다</translation></message>
<message><source>it holds neither {id, reward, steps} records nor an agent's tool calls</source><translation>{id, reward, steps} 레코드도 에이전트의 도구 호출도 없습니다</translation></message>
<message><source>it holds no Gemini prompts from an English or Korean account</source><translation>영어나 한국어 계정의 Gemini 프롬프트가 없습니다</translation></message>
<message><source>it holds no conversation logs</source><translation>대화 기록이 없습니다</translation></message>
<message><source>it holds no conversations</source><translation>대화가 없습니다</translation></message>
<message><source>it holds no readable turn ({}: {})</source><translation>읽을 수 있는 메시지가 없습니다({}: {})</translation></message>
<message><source>it holds no turns</source><translation>메시지가 없습니다</translation></message>
<message><source>it holds only a subagent's work</source><translation>하위 에이전트의 작업만 있습니다</translation></message>
<message><source>it holds only a subagent's work or bookkeeping</source><translation>하위 에이전트의 작업이나 관리 기록만 있습니다</translation></message>
<message><source>it holds yet other text that this version does not read</source><translation>이 버전이 읽지 못하는 다른 텍스트가 있습니다</translation></message>
<message><source>it is a binary file, not text or a zip archive</source><translation>텍스트나 zip이 아닌 바이너리 파일입니다</translation></message>
<message><source>it is a message without a “uuid”</source><translation>“uuid”가 없는 메시지입니다</translation></message>
<message><source>it is a prompt typed during the work, which only a conversation's import keeps</source><translation>작업 도중에 입력한 프롬프트로, 대화로 가져올 때만 남습니다</translation></message>
<message><source>it is a queued prompt that was not sent yet</source><translation>아직 보내지 않은 대기 중인 프롬프트입니다</translation></message>
<message><source>it is a subtitle file that names no speakers</source><translation>말한 사람이 없는 자막 파일입니다</translation></message>
<message><source>it is a table among notes, and its headings are not those of a chat</source><translation>노트 사이에 있는 표이고, 제목 행이 대화 형식이 아닙니다</translation></message>
<message><source>it is a vault, not a folder of logs</source><translation>로그 폴더가 아니라 저장소입니다</translation></message>
<message><source>it is an office document, so save it as plain text first</source><translation>오피스 문서입니다. 먼저 일반 텍스트로 저장해 주세요</translation></message>
<message><source>it is damaged</source><translation>손상되었습니다</translation></message>
<message><source>it is empty</source><translation>비어 있습니다</translation></message>
<message><source>it is in a log that was not imported now</source><translation>이번에 가져오지 않은 로그에 들어 있습니다</translation></message>
<message><source>it is in no cue</source><translation>어느 자막에도 속하지 않습니다</translation></message>
<message><source>it is not JSON or JSON Lines</source><translation>JSON이나 JSON Lines가 아닙니다</translation></message>
<message><source>it is not a message with a role</source><translation>역할이 있는 메시지가 아닙니다</translation></message>
<message><source>it is not a prompt in English or Korean</source><translation>영어나 한국어 프롬프트가 아닙니다</translation></message>
<message><source>it is not a recognised format (an assistant's or a messenger's export, a table, a “Speaker: text” transcript or a Markdown note)</source><translation>알 수 없는 형식입니다(어시스턴트나 메신저의 내보내기, 표, “이름: 내용” 대화록, 마크다운 노트만 읽습니다)</translation></message>
<message><source>it is not a regular file</source><translation>일반 파일이 아닙니다</translation></message>
<message><source>it is not a text, a PDF or a picture of a kind that is read</source><translation>읽을 수 있는 텍스트, PDF, 사진이 아닙니다</translation></message>
<message><source>it is not a valid path</source><translation>올바른 경로가 아닙니다</translation></message>
<message><source>it is not one of a Slack channel's days</source><translation>Slack 채널의 날짜별 파일이 아닙니다</translation></message>
<message><source>it is not valid JSON</source><translation>올바른 JSON이 아닙니다</translation></message>
<message><source>it is over the limit of {} MB for a file</source><translation>파일 크기 한도 {}MB를 넘습니다</translation></message>
<message><source>it is over the limit of {} MB for a turn</source><translation>메시지 크기 한도 {}MB를 넘습니다</translation></message>
<message><source>it is part of a Slack export, so import the whole zip or the folder with users.json</source><translation>Slack 내보내기의 일부입니다. zip 전체나 users.json이 있는 폴더를 가져와 주세요</translation></message>
<message><source>it is part of a vault, not a log</source><translation>로그가 아니라 저장소의 일부입니다</translation></message>
<message><source>it is protected by a password</source><translation>비밀번호가 걸려 있습니다</translation></message>
<message><source>it is spam, a draft or in the bin</source><translation>스팸, 임시 보관 또는 휴지통의 메일입니다</translation></message>
<message><source>it is the index of a Claude.ai export, so import the zips it lists</source><translation>Claude.ai 내보내기의 목록 파일입니다. 거기 적힌 zip 파일을 가져와 주세요</translation></message>
<message><source>it is unclear what its columns hold ({}); name them with --text-column, --speaker-column and --time-column</source><translation>각 열의 내용이 분명하지 않습니다({}). --text-column, --speaker-column, --time-column으로 지정해 주세요</translation></message>
<message><source>it lists the activity of another Google product, not of Gemini</source><translation>Gemini가 아닌 다른 Google 제품의 활동 기록입니다</translation></message>
<message><source>it names no Google product</source><translation>Google 제품 이름이 없습니다</translation></message>
<message><source>it names no sender</source><translation>보낸 사람이 없습니다</translation></message>
<message><source>it names no sender, so it was taken for one of the app's notices</source><translation>보낸 사람이 없어 앱의 알림으로 보았습니다</translation></message>
<message><source>it quotes a message that the file does not have</source><translation>파일에 없는 메시지를 인용합니다</translation></message>
<message><source>it unpacks to more than {} GB of text</source><translation>압축을 풀면 텍스트가 {}GB를 넘습니다</translation></message>
<message><source>its JSON is cut short</source><translation>JSON이 도중에 잘렸습니다</translation></message>
<message><source>its JSON is damaged</source><translation>JSON이 손상되었습니다</translation></message>
<message><source>its JSON is nested more than {} levels deep</source><translation>JSON이 {}단계보다 깊게 중첩되어 있습니다</translation></message>
<message><source>its Zstandard data is damaged or cut short</source><translation>Zstandard 데이터가 손상되었거나 잘렸습니다</translation></message>
<message><source>its archives are nested more than {} deep</source><translation>압축 파일이 {}단계보다 깊게 겹쳐 있습니다</translation></message>
<message><source>its compression method is not supported</source><translation>지원하지 않는 압축 방식입니다</translation></message>
<message><source>its content is not text</source><translation>내용이 텍스트가 아닙니다</translation></message>
<message><source>its dates are ambiguous, as “{}” may be {}</source><translation>날짜가 모호합니다. “{}”의 가능한 뜻: {}</translation></message>
<message><source>its headers or its parts are damaged</source><translation>헤더나 본문이 손상되었습니다</translation></message>
<message><source>its name leaves day and month open, so it was imported without a time (see --date-order)</source><translation>이름만으로는 월과 일을 구분할 수 없어 시각 없이 가져왔습니다(--date-order 참고)</translation></message>
<message><source>its reward is not a number</source><translation>보상이 숫자가 아닙니다</translation></message>
<message><source>its role “{}” is unknown</source><translation>“{}” 역할을 알 수 없습니다</translation></message>
<message><source>its step {} has no action</source><translation>{}단계에 행동이 없습니다</translation></message>
<message><source>its time is not ISO 8601 ({} imported without a time)</source><translation>시각이 ISO 8601 형식이 아닙니다({} 시각 없이 가져옴)</translation></message>
<message><source>its time of day could not be read, so it was imported with its date alone</source><translation>시각을 읽지 못해 날짜만 넣어 가져왔습니다</translation></message>
<message><source>jobs for a missing turn or note</source><translation>없는 메시지나 노트에 대한 작업</translation></message>
<message><source>links to a missing note or to their own</source><translation>없는 노트나 자기 자신으로 향하는 연결</translation></message>
<message><source>no message has begun yet</source><translation>아직 메시지가 시작되지 않았습니다</translation></message>
<message><source>no speaker is named yet</source><translation>아직 말한 사람이 나오지 않았습니다</translation></message>
<message><source>notes whose source turn is missing</source><translation>출처 메시지가 없는 노트</translation></message>
<message><source>notes with a stale vector and no job to renew it</source><translation>벡터가 오래되었지만 갱신 작업이 없는 노트</translation></message>
<message><source>one of its mails is over {} MB</source><translation>{}MB가 넘는 메일이 있습니다</translation></message>
<message><source>one of its messages is not a JSON object</source><translation>JSON 객체가 아닌 메시지가 있습니다</translation></message>
<message><source>one of its records is too large</source><translation>너무 큰 레코드가 있습니다</translation></message>
<message><source>out of steps</source><translation>단계 소진</translation></message>
<message><source>out of tokens</source><translation>토큰 소진</translation></message>
<message><source>reading it failed unexpectedly ({})</source><translation>읽다가 예기치 않게 실패했습니다({})</translation></message>
<message><source>the agent asked</source><translation>에이전트가 요청함</translation></message>
<message><source>the agent was stuck</source><translation>에이전트가 막힘</translation></message>
<message><source>the link to its earlier messages is broken</source><translation>이전 메시지와의 연결이 끊겼습니다</translation></message>
<message><source>the reader “{}” failed on it ({})</source><translation>“{}” 리더가 읽지 못했습니다({})</translation></message>
<message><source>the zip archive is damaged or cut short</source><translation>zip 파일이 손상되었거나 잘렸습니다</translation></message>
<message><source>titles and pins without their conversation</source><translation>대화가 없는 제목과 고정 표시</translation></message>
<message><source>turn ids used twice in one conversation</source><translation>한 대화에서 두 번 쓰인 메시지 ID</translation></message>
<message><source>turns lost from the transcript</source><translation>대화에서 사라진 메시지</translation></message>
<message><source>turns missing from the history</source><translation>변경 기록에 없는 메시지</translation></message>
<message><source>turns with no vector and no job to make one</source><translation>벡터도 만들 작업도 없는 메시지</translation></message>
<message><source>turns without their conversation</source><translation>대화가 없는 메시지</translation></message>
<message><source>under a minute</source><translation>1분 미만</translation></message>
<message><source>{} The closest match is about {}.</source><translation>{} 가장 가까운 내용은 {}에 관한 것입니다.</translation></message>
<message><source>{} belongs to a vault or its export, and has no logs.</source><translation>{} 폴더는 저장소나 그 내보내기에 속하며 로그가 없습니다.</translation></message>
<message><source>{} cannot be searched; delete it, and then erase again.</source><translation>{} 파일을 검색할 수 없습니다. 그 파일을 삭제한 뒤 다시 지워 주세요.</translation></message>
<message><source>{} cannot be used as a vault ({}).</source><translation>{} 폴더는 저장소로 쓸 수 없습니다({}).</translation></message>
<message><source>{} cannot be written ({}).</source><translation>{}에 쓸 수 없습니다({}).</translation></message>
<message><source>{} cannot be written, because it is not a plain file.</source><translation>{} 경로는 일반 파일이 아니어서 쓸 수 없습니다.</translation></message>
<message><source>{} cleared of it, keeping what you added</source><translation>{}에서 해당 내용(직접 추가한 내용은 남음)</translation></message>
<message><source>{} could not be downloaded. {}</source><translation>{} 모델을 내려받지 못했습니다. {}</translation></message>
<message><source>{} could not be reached. Export to it again to erase it there too.</source><translation>{}에 접근할 수 없습니다. 그곳에서도 지우려면 다시 내보내 주세요.</translation></message>
<message><source>{} could not be written ({}).</source><translation>{}에 쓰지 못했습니다({}).</translation></message>
<message><source>{} did not answer. {}</source><translation>{} 모델이 답하지 않았습니다. {}</translation></message>
<message><source>{} for it</source><translation>이 내용에 대한 {}</translation></message>
<message><source>{} has another vault's pages; choose another folder.</source><translation>{}에는 다른 저장소의 페이지가 있습니다. 다른 폴더를 골라 주세요.</translation></message>
<message><source>{} has other pages; export these to a new folder.</source><translation>{}에는 다른 페이지가 있습니다. 새 폴더로 내보내 주세요.</translation></message>
<message><source>{} holds far more than logs; choose a folder in it.</source><translation>{}에는 로그 말고도 많은 것이 있습니다. 그 안의 폴더를 골라 주세요.</translation></message>
<message><source>{} is a file; export to a folder.</source><translation>{} 경로는 파일입니다. 폴더로 내보내 주세요.</translation></message>
<message><source>{} is a whole vault with its own history, so it needs an empty vault: choose “New vault…”, or run “amem --vault NEW import FILE”.</source><translation>{} 파일은 변경 기록을 포함한 저장소 전체라서 빈 저장소가 필요합니다. “새 저장소…”를 선택하거나 “amem --vault NEW import FILE”을 실행하세요.</translation></message>
<message><source>{} is a whole vault; import it by itself.</source><translation>{} 파일은 저장소 전체입니다. 따로 가져와 주세요.</translation></message>
<message><source>{} is connected once you restart it.{}</source><translation>{} 앱을 다시 시작하면 연결됩니다.{}</translation></message>
<message><source>{} is damaged; export to another folder.</source><translation>{} 파일이 손상되었습니다. 다른 폴더로 내보내 주세요.</translation></message>
<message><source>{} is not a folder.</source><translation>{} 경로는 폴더가 아닙니다.</translation></message>
<message><source>{} is not watched.</source><translation>{} 폴더는 지켜보고 있지 않습니다.</translation></message>
<message><source>{} is read-only; allow writing to it, or choose or copy it elsewhere.</source><translation>{} 폴더는 읽기 전용입니다. 쓰기를 허용하거나, 다른 곳을 고르거나, 다른 곳에 복사해 주세요.</translation></message>
<message><source>{} lacks {}; it has {}.</source><translation>{}에 {} 모델이 없습니다. 있는 모델: {}.</translation></message>
<message><source>{} needs an optional part; run “pip install '.[{}]'” in {}.</source><translation>{0}에는 선택 구성 요소가 필요합니다. “pip install '.[{1}]'”을 실행하세요({2}).</translation></message>
<message><source>{} notes in a row failed. {}</source><translation>노트 {}개가 연달아 실패했습니다. {}</translation></message>
<message><source>{} of one message each will become {} of one subject each.</source><translation>메시지 하나짜리 {}이(가) 주제별 {}로 바뀝니다.</translation></message>
<message><source>{} of the workspace's strategy</source><translation>작업 공간 전략의 {}</translation></message>
<message><source>{} spent its reply on thinking, and the server does not turn that off; choose a model that does not think, such as {}.</source><translation>{} 모델이 응답을 생각하는 데 다 썼고, 서버에서 이를 끌 수 없습니다. {}처럼 생각 과정이 없는 모델을 골라 주세요.</translation></message>
<message><source>{} that it helped to answer or that it is about</source><translation>이 내용으로 답했거나 이 내용에 관한 {}</translation></message>
<message><source>{} that may quote it</source><translation>이 내용을 인용했을 수 있는 {}</translation></message>
<message><source>{} that were edited or linked by hand stay as they are.</source><translation>직접 편집하거나 연결한 {}개는 그대로 남습니다.</translation></message>
<message><source>{} that you erased ({})</source><translation>영구 삭제한 {}({})</translation></message>
<message><source>{} versions that overlap</source><translation>겹치는 {} 버전</translation></message>
<message><source>{} versions without their change</source><translation>변경 기록이 없는 {} 버전</translation></message>
<message><source>{} was downloaded, but it only embeds and cannot write.</source><translation>{} 모델을 내려받았지만 임베딩 전용이라 글을 쓰지 못합니다.</translation></message>
<message><source>{} wrote no usable note. {}</source><translation>{} 모델이 쓸 만한 노트를 쓰지 못했습니다. {}</translation></message>
<message><source>{}, so unpack the archive and import the folder</source><translation>{}. 압축을 푼 뒤 폴더를 가져와 주세요</translation></message>
<message><source>{}, such as a title or a file's name, cleared of its words</source><translation>제목이나 파일 이름 같은 {}에서 해당 단어</translation></message>
<message><source>{}, with every version and link</source><translation>{}, 모든 버전과 연결 포함</translation></message>
<message><source>“Include what was erased”, or --include-erased, brings it back</source><translation>“지웠던 내용 포함”이나 --include-erased로 다시 가져올 수 있습니다</translation></message>
<message><source>“{}” is a name of this page already.</source><translation>“{}”은(는) 이미 이 페이지의 이름입니다.</translation></message>
<message><source>“{}” is archived; restore it first.</source><translation>“{}” 노트는 보관되어 있습니다. 먼저 복원해 주세요.</translation></message>
<message><source>“{}” is not a date. Write it like 2025-03-14, March or "last week".</source><translation>“{}”은(는) 날짜가 아닙니다. 2025-03-14, 3월, 지난주처럼 입력해 주세요.</translation></message>
<message><source>“{}” is not a model's name, such as {}.</source><translation>“{}”은(는) {} 같은 모델 이름이 아닙니다.</translation></message>
<message><source>“{}” is not a period. Write it like 2025-03-14, March or "last week".</source><translation>“{}”은(는) 기간이 아닙니다. 2025-03-14, 3월, 지난주처럼 입력해 주세요.</translation></message>
<message><source>“{}” is not a server address, such as 127.0.0.1:11434.</source><translation>“{}”은(는) 127.0.0.1:11434 같은 서버 주소가 아닙니다.</translation></message>
<message><source>“{}” is not an http or https address.</source><translation>“{}”은(는) http나 https 주소가 아닙니다.</translation></message>
<message><source>“{}” is not valid Unicode text.</source><translation>“{}”은(는) 올바른 유니코드 텍스트가 아닙니다.</translation></message>
<message><source>“{}” is too long; a keyword or tag has at most {} characters.</source><translation>“{}”은(는) 너무 깁니다. 키워드와 태그는 {}자까지입니다.</translation></message>
<message><source>…and {} more</source><translation>…외 {}개</translation></message>
</context><context><name>counts</name><message numerus="yes"><source>backup</source><translation><numerusform>백업 %n개</numerusform></translation></message>
<message numerus="yes"><source>change</source><translation><numerusform>변경 %n건</numerusform></translation></message>
<message numerus="yes"><source>chat</source><translation><numerusform>대화 %n개</numerusform></translation></message>
<message numerus="yes"><source>conversation</source><translation><numerusform>대화 %n개</numerusform></translation></message>
<message numerus="yes"><source>draft</source><translation><numerusform>초안 %n개</numerusform></translation></message>
<message numerus="yes"><source>episode</source><translation><numerusform>에피소드 %n개</numerusform></translation></message>
<message numerus="yes"><source>fact</source><translation><numerusform>사실 %n개</numerusform></translation></message>
<message numerus="yes"><source>file</source><translation><numerusform>파일 %n개</numerusform></translation></message>
<message numerus="yes"><source>follow-up</source><translation><numerusform>후속 질문 %n개</numerusform></translation></message>
<message numerus="yes"><source>game</source><translation><numerusform>게임 %n판</numerusform></translation></message>
<message numerus="yes"><source>label</source><translation><numerusform>이름표 %n개</numerusform></translation></message>
<message numerus="yes"><source>line</source><translation><numerusform>%n줄</numerusform></translation></message>
<message numerus="yes"><source>link</source><translation><numerusform>연결 %n개</numerusform></translation></message>
<message numerus="yes"><source>logged prompt</source><translation><numerusform>기록된 프롬프트 %n개</numerusform></translation></message>
<message numerus="yes"><source>match</source><translation><numerusform>결과 %n개</numerusform></translation></message>
<message numerus="yes"><source>more episode</source><translation><numerusform>에피소드 %n개 더</numerusform></translation></message>
<message numerus="yes"><source>more turn</source><translation><numerusform>메시지 %n개 더</numerusform></translation></message>
<message numerus="yes"><source>note</source><translation><numerusform>노트 %n개</numerusform></translation></message>
<message numerus="yes"><source>other conversation</source><translation><numerusform>다른 대화 %n개</numerusform></translation></message>
<message numerus="yes"><source>other note</source><translation><numerusform>다른 노트 %n개</numerusform></translation></message>
<message numerus="yes"><source>page</source><translation><numerusform>페이지 %n개</numerusform></translation></message>
<message numerus="yes"><source>question</source><translation><numerusform>질문 %n개</numerusform></translation></message>
<message numerus="yes"><source>refined note</source><translation><numerusform>다듬은 노트 %n개</numerusform></translation></message>
<message numerus="yes"><source>secret</source><translation><numerusform>비밀 정보 %n개</numerusform></translation></message>
<message numerus="yes"><source>selected note</source><translation><numerusform>선택한 노트 %n개</numerusform></translation></message>
<message numerus="yes"><source>similar note</source><translation><numerusform>비슷한 노트 %n개</numerusform></translation></message>
<message numerus="yes"><source>step</source><translation><numerusform>%n단계</numerusform></translation></message>
<message numerus="yes"><source>stored search</source><translation><numerusform>저장된 검색 %n개</numerusform></translation></message>
<message numerus="yes"><source>token</source><translation><numerusform>토큰 %n개</numerusform></translation></message>
<message numerus="yes"><source>turn</source><translation><numerusform>메시지 %n개</numerusform></translation></message>
<message numerus="yes"><source>version</source><translation><numerusform>버전 %n개</numerusform></translation></message>
<message numerus="yes"><source>workspace fact</source><translation><numerusform>작업 공간의 사실 %n개</numerusform></translation></message>
</context></TS>