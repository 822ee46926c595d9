"""Patterns for the words that WhatsApp itself writes into a chat, in its commoner languages."""

MEDIA = (
    r"image|imagen|imagem|immagine|afbeelding|bild|vid[eé]o|vídeo|[aá]udio|sticker|figurinha|gif"
    r"|autocollant|document[o]?|dokument|contact card|изображение|видео|аудиофайл|стикер"
    r"|圖片|图片|图像|影片|视频|音訊|音频|貼圖|贴图|画像|動画"
)
OMITTED = (
    r"omitted|omitid[oa]s?|omis(?:es?)?|omess[oia]|ausgeschlossen|weggelassen|weggelaten|ocult\w+"
    r"|absente?|utelatt|udeladt|utelämna\w+|pominięt\w+|dahil edilmedi|tidak disertakan|bỏ qua"
    r"|jätetty pois|vynechán\w*|отсутствует|пропущен\w*|생략됨|제외됨|略去|省略|忽略"
    r"|含まれていません|استبعاد|הושמטה|לא נכללה"
)
ATTACHED = (
    r"file attached|파일 첨부됨|Datei angehängt|archivo adjunto|fichier joint|arquivo anexado"
    r"|file allegato|bestand bijgevoegd|file terlampir|dosya ekli|файл добавлен|附件檔案|文件附件"
    r"|ファイル添付"
)
EDITED = (
    r"This message was edited|이 메시지는 (?:편집|수정)되었습니다|(?:편집|수정)된 메시지\w*"
    r"|Diese Nachricht wurde bearbeitet|Se editó este mensaje|Ce message a été modifié"
    r"|Mensagem editada|Esta mensagem foi editada|Questo messaggio è stato modificato"
    r"|Dit bericht is bewerkt|Pesan ini diedit|Bu mesaj düzenlendi|Сообщение изменено"
    r"|[此這这][則则条]?(?:訊息|消息)已[經经]?(?:編輯|编辑)|このメッセージは編集されました"
)
DELETED = (
    r"This message was deleted|You deleted this message|삭제된 메시지입니다|이 메시지[는를] 삭제\w+"
    r"|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht"
    r"|Se eliminó este mensaje|Eliminaste este mensaje|Este mensaje fue eliminado"
    r"|Ce message a été supprimé|Vous avez supprimé ce message"
    r"|Mensagem (?:apagada|eliminada)|Es[st]a mensagem foi (?:apagada|eliminada)"
    r"|Você apagou es[st]a mensagem"
    r"|Questo messaggio è stato eliminato|Hai eliminato questo messaggio"
    r"|Dit bericht is verwijderd|(?:U|Je) hebt dit bericht verwijderd"
    r"|Pesan ini (?:telah )?dihapus|Anda menghapus pesan ini|Bu mesaj silindi|Bu mesajı sildiniz"
    r"|(?:Данное|Это) сообщение удалено|Вы удалили (?:данное|это) сообщение"
    r"|Ta wiadomość została usunięta|Det här meddelandet (?:har raderats|togs bort)"
    r"|[此這这][則则条]?(?:訊息|消息|信息)已被?[刪删]除"
    r"|[你您]已?[刪删]除了?[此這这][則则条]?(?:訊息|消息|信息)"
    r"|(?:この)?メッセージ(?:は削除されました|を削除しました)|تم حذف هذه الرسالة|הודעה זו נמחקה"
)
OTHER_PLACEHOLDERS = (
    r"Missed (?:group )?(?:voice|video) call|부재중 \w+ ?통화|Verpasster (?:Sprach|Video)anruf"
    r"|(?:Llamada(?: de voz)?|Videollamada|Chamada de (?:voz|vídeo)) perdida"
    r"|Appel (?:vocal|vidéo) manqué|(?:Chiamata vocale|Videochiamata) persa"
    r"|未接的?(?:語音|语音|視訊|视频|視像)(?:通話|通话|來電|来电)"
    r"|Waiting for this message.*|null"
    r"|Messages (?:and calls|to this \w+).* end-to-end encrypt.*|메시지와 통화는 종단간 암호화.*"
    r"|Your security code with .* changed.*|You(?:'re| are) now an admin"
)
# For lines without a sender. One that has none of these is reported.
NOTICES = (
    r"\b(?:added|removed|left|joined|created|changed|deleted|pinned|blocked|unblocked|started"
    r"|turned o(?:n|ff)|updated|admin|is a contact|business account|[Dd]isappearing messages)\b"
    r"|님[이을]|보안 코드|암호화|end-to-end|Ende-zu-Ende|extremo a extremo|bout en bout"
    r"|ponta a ponta|сквозным шифрованием|端[對对到]端|エンドツーエンド"
)
