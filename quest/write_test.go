package quest_test

import (
	"bytes"
	"fmt"
	"reflect"
	"testing"

	"github.com/fabula-engine/fabula/internal/samples"
	"github.com/fabula-engine/fabula/quest"
)

func TestEverySampleSurvivesWriting(t *testing.T) {
	for _, path := range samples.Files(t, "quests/*/*") {
		q := samples.Quest(t, path)
		var file bytes.Buffer
		if err := quest.Write(&file, q); err != nil {
			t.Fatal(err)
		}
		if again, err := quest.Read(&file); err != nil || !reflect.DeepEqual(again, q) {
			t.Errorf("%s changed (%v)", path, err)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	path := samples.Files(b, "quests/real/Driver_eng*")[0]
	for b.Loop() {
		samples.Quest(b, path)
	}
}

func Example() {
	var file bytes.Buffer
	_ = quest.Write(&file, &quest.Quest{TaskText: "Fetch the moon."})

	q, _ := quest.Read(bytes.NewReader(file.Bytes()))
	fmt.Println(q.TaskText)

	_, err := quest.Read(bytes.NewReader(file.Bytes()[:110]))
	fmt.Println(err)
	// Output:
	// Fetch the moon.
	// at byte 101 (task text): the file is cut short
}
